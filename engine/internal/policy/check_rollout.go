package policy

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/schemas"
)

func (c *configCheck) overrides(catalogue map[string]entry) {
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
		c.ruleSettings(catalogue, override.Rules, at...)
		c.advisory(catalogue, override.Advisory, at...)
	}
}

func (c *configCheck) advisory(catalogue map[string]entry, entries []schemas.Advisory, within ...string) {
	for i, a := range entries {
		at := slices.Concat(within, []string{"advisory", strconv.Itoa(i)})
		_, isRule := catalogue[a.Rule]
		if !isRule && !namesConvention(a, c.allConventions) && a.Rule != wholeGate {
			c.refuse(unknownRule(a.Rule, catalogue), append(at, "rule")...)
		}
		if _, err := time.Parse(time.DateOnly, a.Until); a.Until != "" && err != nil {
			c.refuse(a.Until+" is not a day of the calendar", append(at, "until")...)
		}
	}
}
