// Package policies holds the built-in Rego: one folder for each rule under rules, and their helpers under lib.
package policies

import "embed"

// FS holds the rules and helpers, with their tests.
//
//go:embed lib rules
var FS embed.FS
