package rules

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
)

// kind is a node of the input's JSON Schema. One with no type stands for anything, such as a rule's own data.
type kind struct {
	Type       string           `json:"type"`
	Properties map[string]*kind `json:"properties"`
	Items      *kind            `json:"items"`
	Values     *values          `json:"additionalProperties"`
	Enum       []string         `json:"enum"`
	// Not marks text in lower case, the one thing that the input's schema says with it.
	Not *struct{} `json:"not"`
}

func (k *kind) admits(word string) bool {
	return (len(k.Enum) == 0 || slices.Contains(k.Enum, word)) && (k.Not == nil || word == strings.ToLower(word))
}

// values is the kind of a map's values. A closed object has false in its place.
type values struct{ *kind }

func (v *values) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	return json.Unmarshal(data, &v.kind)
}

var anything = &kind{}

// The schema of the input, as OPA wants it and as kinds.
var (
	inputSchema = sync.OnceValue(decodeInputSchema[map[string]any])
	inputKind   = sync.OnceValue(decodeInputSchema[*kind])
)

func decodeInputSchema[T any]() (schema T) {
	encoded, _ := schemas.JSONSchema("input")
	if err := json.Unmarshal(encoded, &schema); err != nil {
		panic(err) // It is embedded.
	}
	return schema
}

// ValuesOf lists the values that a field of a finding, or of one of its decisions, can be given.
func ValuesOf(field string) []string {
	finding := inputKind().Properties["findings"].Items
	for _, object := range []*kind{finding, finding.Properties["decisions"].Items} {
		if k := object.Properties[field]; k != nil {
			return stated(k.Enum)
		}
	}
	return nil
}

func stated(values []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" })
}

// step returns what a key selects, or nil if there is no such field.
func (k *kind) step(key *ast.Term) *kind {
	name, named := key.Value.(ast.String)
	switch {
	case k.Items != nil:
		return k.Items
	case k.Values != nil && k.Values.kind != nil:
		return k.Values.kind
	case named && len(k.Properties) > 0:
		return k.Properties[string(name)]
	}
	return anything
}
