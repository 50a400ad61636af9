package policy

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/glob"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// configCheck finds the faults in a config that its schema cannot see.
type configCheck struct {
	configFile
	catalogue map[string]entry
	// allConventions has those of the packs and of the organisation too.
	allConventions []schemas.Convention
	problems       schemas.Problems
}

func (f *folder) check(catalogue map[string]entry, org *folder) schemas.Problems {
	c := &configCheck{catalogue: catalogue, allConventions: slices.Concat(f.config.Conventions, org.config.Conventions)}
	for _, c.configFile = range append([]configFile{f.own}, f.packConfigs...) {
		c.ruleSettings(c.config.Rules)
		c.advisory(c.config.Advisory)
		c.overrides()
		c.reviewers()
		c.waivers()
		c.conventions()
	}
	return c.problems
}

func (c *configCheck) refuse(message string, path ...string) {
	c.problems = append(c.problems, schemas.Problem{
		File: c.name, Line: schemas.Line(c.text, path...), Field: strings.Join(path, "."), Message: message,
	})
}

func (c *configCheck) ruleSettings(settings map[string]map[string]any, within ...string) {
	for _, id := range slices.Sorted(maps.Keys(settings)) {
		known, ok := c.catalogue[id]
		if !ok {
			c.refuse(unknownRule(id, c.catalogue), slices.Concat(within, []string{"rules", id})...)
			continue
		}
		accepted := append(known.folder.bundle.Accepts(known.rule), enabledKey)
		for _, name := range slices.Sorted(maps.Keys(settings[id])) {
			at := slices.Concat(within, []string{"rules", id, name})
			want, got := typeName(known.rule.Parameters[name].Default), typeName(settings[id][name])
			switch {
			case !slices.Contains(accepted, name) && len(known.rule.Parameters) == 0 && known.origin != BuiltIn:
				c.refuse(fmt.Sprintf("%s never reads %q, so it is misspelt here or there%s", known.rule.File, name, hint(name, accepted)), at...)
			case !slices.Contains(accepted, name):
				c.refuse(fmt.Sprintf("the rule %s has no parameter %q%s", id, name, hint(name, accepted)), at...)
			case want != "" && want != got:
				c.refuse(fmt.Sprintf("want %s, got %s", want, got), at...)
			case known.origin == BuiltIn && name == "pairs":
				c.pairs(settings[id][name], at)
			case slices.Contains(slices.Concat(known.rule.Reads, known.rule.ReadsChanged), "$"+name):
				c.globs(stringsIn(settings[id][name]), at)
			case known.origin == BuiltIn:
				c.builtInParameter(name, settings[id][name], at)
			}
		}
	}
}

// vocabularies names, for the built-in parameters that are compared with a field of the input, that field.
var vocabularies = map[string]string{
	"severity": "severity", "permissions": "permission", "recoveries": "recovery",
	"except_impacts": "impact", "follow_up_origins": "origin", "follow_up_triggers": "trigger",
}

// builtInParameter refuses a value that could never match, which would quietly switch its rule off.
func (c *configCheck) builtInParameter(name string, value any, at []string) {
	values, isList := value.([]any)
	if !isList {
		values = []any{value}
	}
	for _, value := range values {
		word, isWord := value.(string)
		switch field := vocabularies[name]; {
		case isList && !isWord:
			c.refuse("want a list of strings", at...)
		case slices.Contains([]string{"paths", "except", "sources", "tests"}, name), name == "allow" && strings.ContainsAny(word, "[{"):
			c.globs([]string{word}, at)
		case name == "threshold" && !isFraction(value):
			c.refuse("want a number from 0 to 1, such as 0.25", at...)
		case name == "pattern" || name == "reference" || name == "markers":
			c.pattern(word, at)
		case field != "" && !slices.Contains(rules.ValuesOf(field), word):
			allowed := rules.ValuesOf(field)
			c.refuse(fmt.Sprintf("%q is not one of %s%s", word, strings.Join(allowed, ", "), hint(word, allowed)), at...)
		}
	}
}

// pairs refuses a glob from which hygiene.companion could not work out the companion's name.
func (c *configCheck) pairs(value any, at []string) {
	for _, pattern := range stringsIn(value) {
		if strings.Count(pattern, "*") != 1 || strings.ContainsAny(pattern, "?[{") || strings.HasPrefix(pattern, "./") {
			c.refuse(fmt.Sprintf("%q must be a name, or a path from the root, with one * and no other wildcard", pattern), at...)
		}
	}
}

func isFraction(value any) bool {
	number, err := strconv.ParseFloat(fmt.Sprint(value), 64)
	return err == nil && number >= 0 && number <= 1
}

func unknownRule(id string, catalogue map[string]entry) string {
	ids := slices.Sorted(maps.Keys(catalogue))
	if i := slices.IndexFunc(ids, func(known string) bool { return strings.HasSuffix(known, "."+id) }); i >= 0 {
		return fmt.Sprintf("there is no rule %q; did you mean %q?", id, ids[i])
	}
	return fmt.Sprintf("there is no rule %q%s", id, hint(id, ids))
}

func hint(word string, candidates []string) string {
	return "; " + suggest.Hint(word, candidates, "see 'reviewctl policy list'")
}

// typeName matters because Rego compares values of different types without complaint: 1 >= "2" is just false.
func typeName(value any) string {
	switch value.(type) {
	case bool:
		return "true or false"
	case float64, int, int64, json.Number:
		return "a number"
	case string:
		return "a string"
	case []any:
		return "a list"
	case map[string]any:
		return "a map"
	}
	return ""
}

func (c *configCheck) overrides() {
	for i, override := range c.config.Overrides {
		at := []string{"overrides", strconv.Itoa(i)}
		if len(override.Paths)+len(override.Branches) == 0 {
			c.refuse("an override names its paths, its branches or both", at...)
		}
		c.globs(override.Paths, append(at, "paths"))
		c.globs(override.Branches, append(at, "branches"))
		if slices.ContainsFunc(override.Branches, func(b string) bool { return strings.HasPrefix(b, "refs/") || strings.HasPrefix(b, "origin/") }) {
			c.refuse("write the branch's name alone, such as release/*", append(at, "branches")...)
		}
		c.ruleSettings(override.Rules, at...)
		c.advisory(override.Advisory, at...)
	}
}

func (c *configCheck) advisory(entries []schemas.Advisory, within ...string) {
	for i, a := range entries {
		at := slices.Concat(within, []string{"advisory", strconv.Itoa(i)})
		_, isRule := c.catalogue[a.Rule]
		if !isRule && !namesConvention(a, c.allConventions) && a.Rule != wholeGate {
			c.refuse(unknownRule(a.Rule, c.catalogue), append(at, "rule")...)
		}
		c.day(a.Until, append(at, "until"))
	}
}

func (c *configCheck) reviewers() {
	seen := map[string]bool{}
	for i, reviewer := range c.config.Reviewers {
		if seen[strings.ToLower(reviewer.Name)] {
			c.refuse(fmt.Sprintf("%q is listed twice", reviewer.Name), "reviewers", strconv.Itoa(i), "name")
		}
		seen[strings.ToLower(reviewer.Name)] = true
		for _, level := range slices.Sorted(maps.Keys(reviewer.Levels)) {
			if near, ok := suggest.Nearest(level, commonLevels); ok && !strings.EqualFold(level, near) {
				c.refuse(fmt.Sprintf("%q would match no result; did you mean %q?", level, near), "reviewers", strconv.Itoa(i), "levels", level)
			}
		}
	}
}

// commonLevels are long enough for a near miss to be a typo, and not some tool's own word.
var commonLevels = []string{"error", "warning"}

func (c *configCheck) waivers() {
	for i, waiver := range c.config.Waivers {
		at := []string{"waivers", strconv.Itoa(i)}
		if (waiver.Finding == "") == (waiver.Rule == "") {
			c.refuse("a waiver names either a finding, or a rule with an optional path", at...)
		}
		c.day(waiver.Expires, append(at, "expires"))
		c.globs([]string{waiver.Path}, append(at, "path"))
	}
}

func (c *configCheck) conventions() {
	seen := map[string]bool{}
	for i, convention := range c.config.Conventions {
		at := []string{"conventions", strconv.Itoa(i)}
		if seen[convention.ID] {
			c.refuse(fmt.Sprintf("%q is listed twice", convention.ID), append(at, "id")...)
		}
		seen[convention.ID] = true

		kinds := []bool{convention.Forbid != "", len(convention.Require) > 0, convention.Subject != ""}
		if len(slices.DeleteFunc(kinds, func(set bool) bool { return !set })) != 1 {
			c.refuse("a convention has exactly one of forbid, require and subject", at...)
		}
		c.pattern(convention.Forbid, append(at, "forbid"))
		c.pattern(convention.Subject, append(at, "subject"))
		c.globs(convention.Paths, append(at, "paths"))
		c.globs(convention.Except, append(at, "except"))
		c.globs(convention.Require, append(at, "require"))
	}
}

func (c *configCheck) day(date string, at []string) {
	if _, err := time.Parse(time.DateOnly, date); date != "" && err != nil {
		c.refuse(date+" is not a day of the calendar", at...)
	}
}

func (c *configCheck) pattern(pattern string, at []string) {
	if _, err := regexp.Compile(pattern); err != nil {
		c.refuse(err.Error(), at...)
	} else if strings.Contains(pattern, "\b") {
		c.refuse(`in double quotes, YAML reads \b as a backspace; put the pattern in single quotes`, at...)
	} else if strings.Contains(pattern, "\n") {
		c.refuse("the pattern has a line break, which no line can match; write it on one line, or after |-", at...)
	}
}

func (c *configCheck) globs(patterns, at []string) {
	for _, pattern := range patterns {
		if err := glob.Check(pattern); err != nil {
			c.refuse(err.Error(), at...)
		}
	}
}
