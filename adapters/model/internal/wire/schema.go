// Package wire is the shape in which models answer: a part of the review schema, in the subset of JSON Schema that
// every vendor accepts.
package wire

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/schemas"
)

// unknown stands for an optional choice that is not made. Vendors want every property to be required.
const unknown = "unknown"

// The fields that models are asked for, by the name of the object or list that holds them. They are in the order
// of writing, so that the facts come before the severity that follows from them.
var fields = map[string][]string{
	"review":      {"findings", "coverage", "notes", "summary"},
	"examination": {"assessments"},
	"findings": {
		"title", "locations", "body", "category", "origin", "impact", "trigger", "recovery", "severity",
		"confidence", "fix", "thread",
	},
	"locations":   {"path", "line", "end_line", "side", "quote"},
	"fix":         {"text", "replacement"},
	"thread":      {"id", "relation"},
	"coverage":    {"path", "status", "note"},
	"notes":       {"section", "text"},
	"assessments": {"finding", "locations", "reason", "result", "severity"},
}

type node struct {
	Type        string           `json:"type"`
	Description string           `json:"description"`
	Enum        []string         `json:"enum"`
	Items       *node            `json:"items"`
	Properties  map[string]*node `json:"properties"`
	Required    []string         `json:"required"`
}

var source = sync.OnceValues(func() (*node, error) {
	data, err := schemas.JSONSchema("review")
	if err != nil {
		return nil, err
	}
	root := new(node)
	return root, json.Unmarshal(data, root)
})

// Schema returns the schema of a review, or of a cross-examination.
func Schema(examination bool) (json.RawMessage, error) {
	root, err := source()
	if err != nil {
		return nil, err
	}
	name := "review"
	if examination {
		name = "examination"
	}
	portable, err := root.portable(name, false)
	return json.RawMessage(portable), err
}

func (n *node) portable(name string, optional bool) (string, error) {
	if n == nil || n.Type == "" {
		return "", fmt.Errorf("the review schema has no %s", name)
	}
	members := []string{`"type":` + encode(n.Type)}
	if n.Description != "" && n.Type != "object" {
		members = append(members, `"description":`+encode(n.Description))
	}
	switch {
	case n.Enum != nil && optional:
		members = append(members, `"enum":`+encode(append(slices.Clone(n.Enum), unknown)))
	case n.Enum != nil:
		members = append(members, `"enum":`+encode(n.Enum))
	case n.Type == "array":
		items, err := n.Items.portable(name, false)
		if err != nil {
			return "", err
		}
		members = append(members, `"items":`+items)
	case n.Type == "object":
		var properties []string
		for _, field := range fields[name] {
			property, err := n.Properties[field].portable(field, optional || !slices.Contains(n.Required, field))
			if err != nil {
				return "", err
			}
			properties = append(properties, encode(field)+":"+property)
		}
		members = append(members, `"properties":{`+strings.Join(properties, ",")+"}",
			`"required":`+encode(fields[name]), `"additionalProperties":false`)
	}
	return "{" + strings.Join(members, ",") + "}", nil
}

func encode(value any) string {
	data, _ := json.Marshal(value) // strings and lists of them cannot fail
	return string(data)
}
