package document

import (
	"encoding/json"
)

// From gives the document that a Go value would be as JSON.
func From(value any) (*Node, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return parseJSON(string(data))
}

// Decode stores the value in a Go value, as encoding/json would.
func (n *Node) Decode(into any) error {
	return json.Unmarshal(n.AppendJSON(nil), into)
}
