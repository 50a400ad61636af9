// Package policies holds the built-in Rego: one folder for each rule and helper package, named after its path.
package policies

import "embed"

// FS holds the rules and helpers, with their tests, and presets.yaml.
//
//go:embed reviewctl presets.yaml
var FS embed.FS
