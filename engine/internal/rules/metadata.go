package rules

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/glob"
)

// readMetadata takes the description and the custom keys from a package's METADATA.
func (r *Rule) readMetadata(module *ast.Module) schemas.Problems {
	for _, annotation := range module.Annotations {
		if annotation.Scope != "package" {
			continue
		}
		r.Description = strings.Join(strings.Fields(annotation.Description), " ")
		example, _ := annotation.Custom["example"].(map[string]any)
		r.Fires, _ = example["fires"].(string)
		r.DoesNotFire, _ = example["does_not_fire"].(string)
		var custom struct {
			Enabled      *bool                `json:"enabled"`
			Parameters   map[string]Parameter `json:"parameters"`
			Reads        []string             `json:"reads"`
			ReadsChanged []string             `json:"reads_changed"`
		}
		known := map[string]any{}
		for _, key := range []string{"enabled", "parameters", "reads", "reads_changed"} {
			known[key] = annotation.Custom[key]
		}
		if err := convert(known, &custom); err != nil {
			return schemas.Problems{problemAt(annotation.Location,
				"in METADATA, custom.enabled is true or false, custom.reads is a list of globs, and each of custom.parameters is {default, description}: "+err.Error())}
		}
		r.OptIn = custom.Enabled != nil && !*custom.Enabled
		maps.Copy(r.Parameters, custom.Parameters)
		r.Reads, r.ReadsChanged = custom.Reads, custom.ReadsChanged
		return r.checkReads(annotation.Location)
	}
	return nil
}

// checkReads refuses a glob in custom.reads that would leave input.files empty.
func (r *Rule) checkReads(at *ast.Location) schemas.Problems {
	var problems schemas.Problems
	for _, pattern := range slices.Concat(r.Reads, r.ReadsChanged) {
		err := glob.Check(pattern)
		if name, isParameter := strings.CutPrefix(pattern, "$"); isParameter {
			if _, declared := r.Parameters[name]; !declared {
				err = fmt.Errorf("%s names none of custom.parameters", pattern)
			}
		}
		if err != nil {
			problems = append(problems, problemAt(at, "in METADATA, custom.reads: "+err.Error()))
		}
	}
	return problems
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
