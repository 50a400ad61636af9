// Package wire is the shape in which models answer: a part of the review schema, in the subset of JSON Schema that
// every vendor accepts.
package wire

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// unknown stands for an optional choice that is not made. Vendors want every property to be required.
const unknown = "unknown"

// Form is what a model is asked to fill in.
type Form string

// The forms. A Rating is an Examination that may also call a finding overstated.
const (
	Review      Form = "review"
	Examination Form = "examination"
	Rating      Form = "rating"
	Transcript  Form = "transcript"
)

// The fields that models are asked for, by the name of the object or list that holds them. They are in the order
// of writing, so that the facts come before the severity that follows from them.
var fields = map[string][]string{
	"review":      {"findings", "coverage", "notes", "summary", "verdict"},
	"examination": {"assessments"},
	"rating":      {"assessments"},
	"transcript":  {"findings", "summary", "verdict", "status"},
	"findings": {
		"title", "locations", "body", "category", "origin", "impact", "trigger", "recovery", "severity",
		"confidence", "fix", "thread",
	},
	"locations":   {"path", "line", "end_line", "side", "quote"},
	"fix":         {"text", "replacement"},
	"thread":      {"id", "relation"},
	"coverage":    {"path", "status", "note"},
	"notes":       {"section", "text"},
	"assessments": {"finding", "locations", "reason", "result", "severity", "impact", "trigger", "recovery", "origin", "likelihood", "same_as"},

	// A form may ask for less.
	"examination.assessments": {"finding", "locations", "reason", "result", "impact", "trigger", "recovery", "origin", "likelihood", "same_as"},
	"transcript.findings":     {"body", "title", "locations", "severity"},
	"transcript.locations":    {"path", "line", "end_line"},
}

// choicesOf holds the choices that a form narrows.
var choicesOf = map[string][]string{
	"examination.result": {"confirmed", "refuted", "fixed"},
	"transcript.status":  {"failed", "partial", "complete"},
}

// node is a part of a JSON Schema.
type node struct {
	Type, Description string
	Enum, Required    []string
	Items             *node
	Properties        map[string]node
}

// Schema returns the schema of a form.
func Schema(form Form) json.RawMessage {
	var root node
	data, _ := schemas.JSONSchema("review") // it is embedded
	_ = json.Unmarshal(data, &root)
	return json.RawMessage(root.portable(form, string(form), false))
}

// portable writes the JSON itself, because a map would lose the order of the fields.
func (n node) portable(form Form, name string, optional bool) string {
	members := []string{`"type":` + encode(n.Type)}
	if n.Description != "" && n.Type != "object" {
		members = append(members, `"description":`+encode(n.Description))
	}
	switch inForm := string(form) + "." + name; {
	case choicesOf[inForm] != nil:
		members = append(members, `"enum":`+encode(choicesOf[inForm]))
	case n.Enum != nil && optional:
		members = append(members, `"enum":`+encode(append(slices.Clone(n.Enum), unknown)))
	case n.Enum != nil:
		members = append(members, `"enum":`+encode(n.Enum))
	case n.Type == "array":
		members = append(members, `"items":`+n.Items.portable(form, name, false))
	case n.Type == "object":
		var properties []string
		asked, narrowed := fields[inForm]
		if !narrowed {
			asked = fields[name]
		}
		for _, field := range asked {
			properties = append(properties, encode(field)+":"+n.Properties[field].portable(form, field, optional || !slices.Contains(n.Required, field)))
		}
		members = append(members, `"properties":{`+strings.Join(properties, ",")+"}",
			`"required":`+encode(asked), `"additionalProperties":false`)
	}
	return "{" + strings.Join(members, ",") + "}"
}

func encode(value any) string {
	data, _ := json.Marshal(value) // strings and lists of them cannot fail
	return string(data)
}
