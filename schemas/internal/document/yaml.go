package document

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

func parseYAML(data []byte, limits Limits) (*Node, error) {
	if len(data) > maxYAMLBytes {
		return nil, errorAt(0, "it is larger than the limit of %d MiB for YAML; write it as JSON", maxYAMLBytes>>20)
	}
	if countMarks(data) > maxYAMLMarks {
		return nil, errorAt(0, "it has more than the limit of %d of the characters %s for YAML; write it as JSON", maxYAMLMarks, yamlMarks)
	}
	root := Node{Kind: Null}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return &root, nil
		} else if err != nil {
			return nil, yamlError(err)
		}
		next, err := (&yamlReader{limits: limits}).value(doc.Content[0], 1, false)
		switch {
		case err != nil:
			return nil, err
		case next.Kind == Null: // a stray --- hides nothing
		case root.Kind != Null:
			return nil, errorAt(doc.Line, "a second YAML document starts here; a file holds only one")
		default:
			root = next
		}
	}
}

// Each value comes with one of these marks, so their count bounds the library's tree before it is built.
const yamlMarks = ",:-?[{"

func countMarks(data []byte) (count int) {
	for _, mark := range []byte(yamlMarks) {
		count += bytes.Count(data, []byte{mark})
	}
	return count
}

// yamlError takes the line out of the library's message, which is the only place that has it.
func yamlError(err error) error {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 0
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		number, cause, _ := strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
		message = cause
	}
	switch {
	case strings.Contains(message, "cannot start any token"):
		message += "; indent with spaces, and quote text that starts with @, % or `"
	case strings.Contains(message, "mapping values are not allowed"):
		message += "; check the indentation, and quote text that holds a colon"
	case strings.Contains(message, "alphabetic or numeric character"), strings.Contains(message, "unknown anchor"):
		message += "; quote text that starts with * or &"
	}
	return errorAt(line, "bad YAML: %.300s", message)
}

// yamlReader counts what it builds, because aliases let a small file stand for a huge one.
type yamlReader struct {
	limits                 Limits
	values, aliased, bytes int
}

func (r *yamlReader) value(from *yaml.Node, depth int, aliased bool) (node Node, err error) {
	r.values++
	r.bytes += len(from.Value)
	if aliased {
		r.aliased++
	}
	if r.aliased > maxAliased || r.bytes > 4*maxYAMLBytes {
		return node, errorAt(from.Line, "its YAML aliases expand past the limit of %d values or %d MiB", maxAliased, 4*maxYAMLBytes>>20)
	}
	if err := r.limits.check(from.Line, depth, r.values); err != nil {
		return node, err
	}
	if from.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(from.Tag, "!!") {
		return node, errorAt(from.Line, "%s is a YAML tag; quote text that starts with !", Quote(from.Tag))
	}
	switch from.Kind {
	case yaml.AliasNode:
		node, err = r.value(from.Alias, depth, true)
	case yaml.MappingNode:
		node.Kind = Object
		node.Children, err = r.members(from.Content, depth+1, aliased)
	case yaml.SequenceNode:
		node.Kind = List
		node.Children = make([]Node, len(from.Content))
		for i := 0; i < len(from.Content) && err == nil; i++ {
			node.Children[i], err = r.value(from.Content[i], depth+1, aliased)
		}
	default:
		node = yamlScalar(from)
	}
	node.Line = int32(from.Line)
	return node, err
}

// yamlScalar leaves as text whatever JSON has no form for, such as a date or infinity.
func yamlScalar(from *yaml.Node) Node {
	node := Node{Text: from.Value, Unquoted: true}
	switch tag := from.ShortTag(); {
	case tag == "!!null":
		node.Kind = Null
	case tag == "!!bool" && (node.True() || strings.EqualFold(node.Text, "false")):
		node.Kind = Bool
	case (tag == "!!int" || tag == "!!float") && isNumber(node.Decimal()):
		node.Kind = Number
	default:
		node.Kind, node.Unquoted = String, false
	}
	return node
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && !strings.ContainsAny(text, "IN")
}

func (r *yamlReader) members(pairs []*yaml.Node, depth int, aliased bool) ([]Node, error) {
	var own []Node
	for i := 0; i+1 < len(pairs); i += 2 {
		key := pairs[i]
		if key.Kind != yaml.ScalarNode {
			return nil, errorAt(key.Line, "a YAML key must be plain text; quote text that starts with { or [")
		}
		r.bytes += len(key.Value)
		member, err := r.value(pairs[i+1], depth, aliased)
		if err != nil {
			return nil, err
		}
		member.Key, member.Line = key.Value, int32(key.Line)
		own = append(own, member)
	}
	if err := checkKeys(own); err != nil {
		return nil, err
	}
	for i := range own {
		if pairs[2*i].ShortTag() == "!!merge" {
			return merge(own, i)
		}
	}
	return own, nil
}

// merge replaces the member << with the members of the objects that it holds. The first value for a key wins.
func merge(members []Node, at int) ([]Node, error) {
	sources := []Node{members[at]}
	if members[at].Kind == List {
		sources = members[at].Children
	}
	members = append(members[:at], members[at+1:]...)
	seen := make(map[string]bool, len(members))
	for _, member := range members {
		seen[member.Key] = true
	}
	for _, source := range sources {
		if source.Kind != Object {
			return nil, errorAt(int(source.Line), "the YAML key << needs an object or a list of objects")
		}
		for _, member := range source.Children {
			if !seen[member.Key] {
				seen[member.Key] = true
				members = append(members, member)
			}
		}
	}
	return members, nil
}
