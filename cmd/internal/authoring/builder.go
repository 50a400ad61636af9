package authoring

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// builderFile completes the inputs of tests. It is generated, because stock OPA cannot read another package's METADATA.
const builderFile = "policy/given_test.rego"

// blanks holds the fields of each kind of object in the policy's input, with the value that a test gets by default.
// A kind is a path without its indexes, such as input.findings.sources.
type blanks map[string]map[string]any

// usual replaces a blank where the engine would never, or seldom, give that.
var usual = map[string]any{
	"stage": "gate", "now": "2026-01-01", "round": 1, "known": true, "findings.id": "00000001", "sources": []any{map[string]any{}},
	"findings.severity": "important", "reported_severity": "important", "sources.severity": "important",
	"files.status": "modified", "permission": "none", "raised": true, "first_round": 1, "times_raised": 1,
	"likelihood": 1, "exists": true,
}

type jsonSchema struct {
	Type       any                    `json:"type"`
	Enum       []any                  `json:"enum"`
	Items      *jsonSchema            `json:"items"`
	Properties map[string]*jsonSchema `json:"properties"`
	Additional json.RawMessage        `json:"additionalProperties"`
}

func newBlanks(ctx context.Context, source engine.PolicySource) (blanks, error) {
	// A test gets the defaults, so that it does not break when the config changes.
	source.Files = maps.Clone(source.Files)
	maps.DeleteFunc(source.Files, func(name string, _ []byte) bool { return strings.HasPrefix(strings.ToLower(name), "config.") })
	policy, err := engine.LoadPolicyWithin(ctx, 0, source, nil)
	if err != nil {
		return nil, err
	}
	var schema jsonSchema
	content, _ := schemas.JSONSchema("input") // It is embedded.
	if err := json.Unmarshal(content, &schema); err != nil {
		return nil, err
	}
	b := blanks{"input.params": {}}
	b.add("input", &schema)
	for _, rule := range policy.Rules() {
		b["input.params"][rule.ID] = map[string]any{}
		defaults := map[string]any{}
		for name, parameter := range rule.Parameters {
			defaults[name] = parameter.Value
			b["input.params."+rule.ID] = defaults
		}
	}
	return b, nil
}

// add notes the kinds of object in a schema, and returns its blank value.
func (b blanks) add(kind string, schema *jsonSchema) any {
	var each jsonSchema
	switch {
	case schema.Items != nil:
		b.add(kind, schema.Items)
	case len(schema.Properties) > 0:
		b[kind] = map[string]any{}
		for name, field := range schema.Properties {
			b[kind][name] = b.add(kind+"."+name, field)
			for _, ending := range []string{name, kind[strings.LastIndex(kind, ".")+1:] + "." + name} {
				if value, ok := usual[ending]; ok {
					b[kind][name] = value
				}
			}
		}
	case json.Unmarshal(schema.Additional, &each) == nil:
		b.add(kind+".*", &each)
	case len(schema.Enum) > 0:
		return schema.Enum[0]
	}
	empty := map[string]any{"object": map[string]any{}, "array": []any{}, "boolean": false, "integer": 0, "number": 0}
	if value, ok := empty[fmt.Sprint(schema.Type)]; ok {
		return value
	}
	return ""
}

// unknown lists the fields in a mock input that the real one lacks.
func (b blanks) unknown(kind string, mock any) (found []string) {
	switch mock := mock.(type) {
	case []any:
		for _, element := range mock {
			found = append(found, b.unknown(kind, element)...)
		}
	case map[string]any:
		for name, value := range mock {
			if _, known := b[kind][name]; !known && b[kind] != nil {
				found = append(found, kind+"."+name)
			} else if b[kind+".*"] != nil {
				name = "*"
			}
			found = append(found, b.unknown(kind+"."+name, value)...)
		}
	}
	return found
}

func (b blanks) builder() File {
	var text strings.Builder
	for _, kind := range slices.Sorted(maps.Keys(b)) {
		fmt.Fprintf(&text, "\t%q: %s,\n", kind, ast.MustInterfaceToValue(b[kind]))
	}
	return File{builderFile, bytes.Replace(template("given_test.rego.tmpl"), []byte("{blanks}"), []byte(text.String()), 1)}
}

// StaleBuilder returns the builder of inputs, if the policy's tests use it and it is missing or out of date.
func StaleBuilder(ctx context.Context, source engine.PolicySource) (file File, stale bool) {
	used := slices.ContainsFunc(slices.Collect(maps.Values(source.Files)), func(content []byte) bool {
		return bytes.Contains(content, []byte("data.reviewctl.given"))
	})
	old, exists := source.Files[builderFile]
	if !used || exists && !bytes.Contains(old, []byte("package reviewctl.given")) {
		return file, false
	}
	b, err := newBlanks(ctx, source)
	if err != nil {
		return file, false
	}
	file = b.builder()
	return file, !bytes.Equal(file.Content, bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")))
}
