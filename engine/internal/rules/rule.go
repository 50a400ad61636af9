// Package rules loads, checks and runs Rego rules. It knows the shape of a rule, and nothing of findings.
package rules

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
)

// Stage is one query of the policy.
type Stage string

// The stages, in order.
const (
	Raise     Stage = "raise"
	Calibrate Stage = "calibrate"
	Gate      Stage = "gate"
)

// The sets that say something about the change as a whole, and so leave no step in a finding's trail.
const (
	Incomplete schemas.Effect = "incomplete"
	Notice     schemas.Effect = "notice"
)

// set is a name that a rule may define, with the keys of its elements.
type set struct {
	name     schemas.Effect
	stage    Stage
	keys     []string
	optional []string
}

var sets = []set{
	{name: schemas.EffectRaise, stage: Raise},
	{name: schemas.EffectDrop, stage: Calibrate, keys: []string{"finding", "reason"}},
	{name: schemas.EffectSettle, stage: Calibrate, keys: []string{"finding", "status", "reason"}},
	{name: schemas.EffectAtMost, stage: Calibrate, keys: []string{"finding", "severity", "reason"}},
	{name: schemas.EffectAtLeast, stage: Calibrate, keys: []string{"finding", "severity", "reason"}},
	{name: schemas.EffectBlock, stage: Gate, keys: []string{"finding", "reason"}},
	{name: schemas.EffectExcuse, stage: Gate, keys: []string{"finding", "reason"}},
	{name: schemas.EffectFold, stage: Gate, keys: []string{"finding", "reason"}},
	{name: Incomplete, stage: Gate, keys: []string{"reason"}},
	{name: Notice, stage: Gate, keys: []string{"reason"}, optional: []string{"prominent"}},
}

func setNames() []string {
	names := make([]string, len(sets))
	for i, s := range sets {
		names[i] = string(s.name)
	}
	return names
}

func isSet(name string) bool { return slices.Contains(setNames(), name) }

// Rule is one package under reviewctl.rules.
type Rule struct {
	ID          string
	Description string
	File        string
	Line        int
	// Fires and DoesNotFire are examples, in words.
	Fires, DoesNotFire string
	// OptIn rules are off until the config enables them.
	OptIn      bool
	Parameters map[string]Parameter
	// Reads and ReadsChanged are the globs for its input.files. $NAME stands for those in a parameter.
	Reads, ReadsChanged []string

	path    ast.Ref
	modules []*ast.Module
	defined map[schemas.Effect]*ast.Location
}

// Parameter is a setting that a rule's METADATA declares.
type Parameter struct {
	Default     any    `json:"default"`
	Description string `json:"description"`
}

// Sets lists the sets that the rule defines.
func (r *Rule) Sets() []string {
	return slices.DeleteFunc(setNames(), func(name string) bool { return r.defined[schemas.Effect(name)] == nil })
}

// ReadsFiles reports whether the rule's METADATA names any file.
func (r *Rule) ReadsFiles() bool { return len(r.Reads)+len(r.ReadsChanged) > 0 }

// ActsIn reports whether the rule defines a set of the stage.
func (r *Rule) ActsIn(stage Stage) bool {
	return len(r.setsIn(stage)) > 0
}

func (r *Rule) setsIn(stage Stage) []set {
	return slices.DeleteFunc(slices.Clone(sets), func(s set) bool { return s.stage != stage || r.defined[s.name] == nil })
}

func problemAt(at *ast.Location, message string) schemas.Problem {
	if at == nil {
		return schemas.Problem{Message: message}
	}
	return schemas.Problem{File: at.File, Line: at.Row, Message: message}
}
