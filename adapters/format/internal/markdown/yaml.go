package markdown

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"github.com/reviewctl/reviewctl/schemas"
)

// ReadYAML reads one YAML document as ReadJSON would read the same data.
func ReadYAML(data []byte) []schemas.Review {
	var root yaml.Node
	dec := yaml.NewDecoder(bytes.NewReader(data))
	if checkLimits(data) != nil || dec.Decode(&root) != nil || !errors.Is(dec.Decode(new(yaml.Node)), io.EOF) || root.Content[0].Kind == yaml.ScalarNode {
		return nil
	}
	w := jsonWriter{line: 1}
	w.write(root.Content[0])
	return ReadJSON(w.data)
}

// jsonWriter keeps each value on its line. An alias is not followed, and makes the JSON invalid.
type jsonWriter struct {
	data []byte
	line int
}

func (w *jsonWriter) write(n *yaml.Node) {
	for ; w.line < n.Line; w.line++ {
		w.data = append(w.data, '\n')
	}
	switch {
	case n.Kind == yaml.MappingNode:
		w.members(n, "{:,}")
	case n.Kind == yaml.SequenceNode:
		w.members(n, "[,,]")
	case n.Kind == yaml.AliasNode:
		w.data = append(w.data, '*')
	case n.Tag == "!!null":
		w.data = append(w.data, "null"...)
	default:
		w.data, _ = jsontext.AppendQuote(w.data, n.Value)
	}
}

// members takes the marks that open a collection, stand after its odd and its even members, and close it.
func (w *jsonWriter) members(n *yaml.Node, marks string) {
	w.data = append(w.data, marks[0])
	for i, member := range n.Content {
		if w.write(member); i < len(n.Content)-1 {
			w.data = append(w.data, marks[1+i%2])
		}
	}
	w.data = append(w.data, marks[3])
}
