// Package wire is the shape in which models answer: a part of the review schema, in the subset of JSON Schema that
// every vendor accepts.
package wire

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reviewctl/reviewctl/schemas"
)

// unknown stands for an optional choice that is not made. Vendors want every property to be required.
const unknown = "unknown"

// Form is what a model is asked to fill in.
type Form string

// The forms of forms.yaml. A Rating is an Examination that may also call a finding overstated.
const (
	Review      Form = "review"
	Examination Form = "examination"
	Rating      Form = "rating"
	Transcript  Form = "transcript"
)

//go:embed forms.yaml
var formsYAML []byte

// node is a part of a JSON Schema.
type node struct {
	Type, Description string
	Enum, Required    []string
	Items             *node
	Properties        map[string]node
}

// Schema returns the schema of a form. It is made from embedded files, and so cannot fail.
func Schema(form Form) json.RawMessage {
	var review node
	var forms map[Form]yaml.Node
	data, _ := schemas.JSONSchema("review")
	_, _ = json.Unmarshal(data, &review), yaml.Unmarshal(formsYAML, &forms)
	return json.RawMessage(review.portable(new(forms[form]), false))
}

// portable gives the part of a schema that is asked for. It writes the JSON itself, because a map would lose the order.
func (n node) portable(asked *yaml.Node, optional bool) string {
	asked = cmp.Or(asked.Alias, asked)
	members := []string{`"type":` + encode(n.Type)}
	if n.Description != "" && n.Type != "object" {
		members = append(members, `"description":`+encode(n.Description))
	}
	switch {
	case n.Enum != nil:
		if asked.Kind == yaml.SequenceNode {
			_ = asked.Decode(&n.Enum)
		} else if optional {
			n.Enum = append(slices.Clone(n.Enum), unknown)
		}
		members = append(members, `"enum":`+encode(n.Enum))
	case n.Type == "array":
		members = append(members, `"items":`+n.Items.portable(asked, false))
	case n.Type == "object":
		var names, properties []string
		for pair := range slices.Chunk(asked.Content, 2) {
			name := pair[0].Value
			property := n.Properties[name].portable(pair[1], optional || !slices.Contains(n.Required, name))
			names, properties = append(names, name), append(properties, encode(name)+":"+property)
		}
		members = append(members, `"properties":{`+strings.Join(properties, ",")+"}", `"required":`+encode(names), `"additionalProperties":false`)
	}
	return "{" + strings.Join(members, ",") + "}"
}

func encode(value any) string {
	data, _ := json.Marshal(value) // strings and lists of them cannot fail
	return string(data)
}
