package rules

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
)

// readMetadata takes the description, custom.enabled and custom.parameters from a package's METADATA.
func (r *Rule) readMetadata(module *ast.Module) schemas.Problems {
	for _, annotation := range module.Annotations {
		if annotation.Scope != "package" {
			continue
		}
		r.Description = strings.Join(strings.Fields(annotation.Description), " ")
		var custom struct {
			Enabled    *bool                `json:"enabled"`
			Parameters map[string]Parameter `json:"parameters"`
		}
		known := map[string]any{"enabled": annotation.Custom["enabled"], "parameters": annotation.Custom["parameters"]}
		if err := convert(known, &custom); err != nil {
			return schemas.Problems{problemAt(annotation.Location,
				"in METADATA, custom.enabled is true or false and each of custom.parameters is {default, description}: "+err.Error())}
		}
		r.OptIn = custom.Enabled != nil && !*custom.Enabled
		maps.Copy(r.Parameters, custom.Parameters)
	}
	return nil
}

// convert copies a JSON-like value into a struct, and refuses keys that the struct lacks.
func convert(value, into any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
