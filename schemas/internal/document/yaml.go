package document

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The YAML library needs far more memory for each byte than JSON does. Each value comes with one of the marks, so
// their count bounds the library's tree before it is built.
const (
	maxYAMLBytes = 4 << 20
	maxYAMLMarks = 400_000
	yamlMarks    = ",:-?[{"
	maxAliased   = 100_000 // values that aliases may repeat
)

func parseYAML(data []byte, limits Limits) (Document, error) {
	root, err := onlyDocument(data)
	if err != nil {
		return Document{}, err
	}
	value, err := (&yamlReader{limits: limits}).value(root, 1, false)
	if err != nil {
		return Document{}, err
	}
	return Document{Value: value, Line: func(path []string) int { return yamlLine(root, root.Line, path) }}, nil
}

func onlyDocument(data []byte) (*yaml.Node, error) {
	marks := 0
	for _, mark := range []byte(yamlMarks) {
		marks += bytes.Count(data, []byte{mark})
	}
	if len(data) > maxYAMLBytes {
		return nil, errorAt(0, "it is larger than the limit of %d MiB for YAML; write it as JSON", maxYAMLBytes>>20)
	} else if marks > maxYAMLMarks {
		return nil, errorAt(0, "it has more than the limit of %d of the characters %s for YAML; write it as JSON", maxYAMLMarks, yamlMarks)
	}
	root := &yaml.Node{}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			var line int // only the message has it
			_, _ = fmt.Sscanf(err.Error(), "yaml: line %d:", &line)
			return nil, syntaxError(line, "YAML", strings.TrimPrefix(strings.TrimPrefix(err.Error(), "yaml: "), fmt.Sprintf("line %d: ", line)))
		case doc.Content[0].ShortTag() == "!!null": // a stray --- hides nothing
		case !root.IsZero():
			return nil, errorAt(doc.Line, "a second YAML document starts here; a file holds only one")
		default:
			root = doc.Content[0]
		}
	}
}

// yamlReader counts what it builds, because aliases let a small file stand for a huge one.
type yamlReader struct {
	limits                 Limits
	values, aliased, bytes int
}

func (r *yamlReader) value(from *yaml.Node, depth int, aliased bool) (_ any, err error) {
	r.values++
	r.bytes += len(from.Value)
	if aliased {
		r.aliased++
	}
	switch message := r.limits.exceeded(depth, r.values, 0); {
	case r.aliased > maxAliased || r.bytes > 4*maxYAMLBytes:
		return nil, errorAt(from.Line, "its YAML aliases expand past the limit of %d values or %d MiB", maxAliased, 4*maxYAMLBytes>>20)
	case message != "":
		return nil, errorAt(from.Line, "%s", message)
	case from.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(from.Tag, "!!"):
		return nil, errorAt(from.Line, "%s is a YAML tag; quote text that starts with !", Quote(from.Tag))
	case from.Kind == yaml.AliasNode:
		return r.value(from.Alias, depth, true)
	case from.Kind == yaml.MappingNode:
		return r.object(from.Content, depth+1, aliased)
	case from.Kind == yaml.SequenceNode:
		items := make([]any, len(from.Content))
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = r.value(from.Content[i], depth+1, aliased)
		}
		return items, err
	}
	return yamlScalar(from), nil
}

// yamlScalar leaves as text whatever JSON has no form for, such as a date or infinity.
func yamlScalar(from *yaml.Node) any {
	var value any
	err := from.Decode(&value)
	if whole, err := strconv.ParseInt(from.Value, 10, 64); err == nil && from.ShortTag() == "!!int" {
		value = whole // 010 is ten, where the library would read eight
	}
	switch value.(type) {
	case bool:
		return Unquoted{from.Value, value}
	case int, int64, uint64, float64:
		for _, number := range []string{from.Value, fmt.Sprint(value)} {
			if _, err := json.Marshal(json.Number(number)); err == nil {
				return Unquoted{from.Value, json.Number(number)}
			}
		}
	case nil:
		if err == nil {
			return nil
		}
	}
	return from.Value
}

// object puts the members of the objects under the key << beneath its own. The first value for a key wins.
func (r *yamlReader) object(pairs []*yaml.Node, depth int, aliased bool) (_ Object, err error) {
	own, lines := Object{}, map[string]int{}
	var sources []any
	for pair := range slices.Chunk(pairs, 2) {
		key := pair[0]
		if key.Kind != yaml.ScalarNode {
			return nil, errorAt(key.Line, "a YAML key must be plain text; quote text that starts with { or [")
		} else if first := lines[key.Value]; first > 0 {
			return nil, errorAt(key.Line, repeatedKey, Quote(key.Value), first)
		}
		lines[key.Value], r.bytes = key.Line, r.bytes+len(key.Value)
		if own[key.Value], err = r.value(pair[1], depth, aliased); err != nil {
			return nil, err
		} else if key.ShortTag() == "!!merge" {
			if sources, _ = own["<<"].([]any); sources == nil {
				sources = []any{own["<<"]}
			}
			delete(own, "<<")
		}
	}
	all := Object{}
	for _, source := range slices.Backward(slices.Insert(sources, 0, any(own))) {
		members, ok := source.(Object)
		if !ok {
			return nil, errorAt(lines["<<"], "the YAML key << needs an object or a list of objects")
		}
		maps.Copy(all, members)
	}
	return all, nil
}

func yamlLine(node *yaml.Node, line int, path []string) int {
	if len(path) == 0 {
		return line
	}
	node = cmp.Or(node.Alias, node)
	for i, child := range node.Content {
		if node.Kind == yaml.SequenceNode && strconv.Itoa(i) == path[0] {
			return yamlLine(child, child.Line, path[1:])
		} else if node.Kind == yaml.MappingNode && i%2 == 0 && child.Value == path[0] {
			return yamlLine(node.Content[i+1], child.Line, path[1:])
		}
	}
	return 0
}
