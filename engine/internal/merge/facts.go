package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// The values of each fact, from the hardest to the softest.
var (
	origins    = []string{"regression", "gap", "enhancement", "pre-existing"}
	impacts    = []string{"security", "data-loss", "crash", "wrong-result", "degraded", "test-gap", "maintenance"}
	triggers   = []string{"always", "common", "uncommon", "misconfiguration"}
	recoveries = []string{"none", "manual", "one-step", "automatic"}
)

// Restate derives a finding's starting point from its sources. One source never softens another: a fact counts
// only when every source at the highest severity states it, and then at its hardest.
func Restate(f *state.Finding) {
	f.Reported = state.Highest(f.Sources)
	f.Severity, f.Status, f.Blocking, f.Folded = f.Reported, schemas.Open, false, false
	if f.Locations == nil {
		f.Locations = []schemas.Place{}
	}

	top := slices.DeleteFunc(slices.Clone(f.Sources), func(s schemas.Source) bool { return s.Severity != f.Reported })
	f.Facts = schemas.Facts{
		Origin:    hardest(top, origins, func(s schemas.Source) string { return s.Origin }),
		Impact:    hardest(top, impacts, func(s schemas.Source) string { return s.Impact }),
		Trigger:   hardest(top, triggers, func(s schemas.Source) string { return s.Trigger }),
		Recovery:  hardest(top, recoveries, func(s schemas.Source) string { return s.Recovery }),
		Withdrawn: !slices.ContainsFunc(top, func(s schemas.Source) bool { return !s.Withdrawn }),
	}
	for _, source := range slices.Concat(top, f.Sources) {
		f.Rule, f.Category = cmp.Or(f.Rule, source.Rule), cmp.Or(f.Category, source.Category)
		if strings.EqualFold(source.Category, "security") {
			f.Category = source.Category
		}
		if source.Impact == "security" || source.Impact == "data-loss" && f.Impact != "security" {
			f.Impact = source.Impact
		}
		f.Secret = f.Secret || source.Secret
	}
	if f.Impact == "security" {
		f.Category = cmp.Or(f.Category, "security")
	}
}

// hardest returns the hardest stated value. When a source is silent, only the two hardest count, as they soften nothing.
func hardest(sources []schemas.Source, order []string, value func(schemas.Source) string) string {
	best, silent := len(order), false
	for _, source := range sources {
		if rank := slices.Index(order, value(source)); rank >= 0 {
			best = min(best, rank)
		} else {
			silent = true
		}
	}
	if best == len(order) || silent && best > 1 {
		return ""
	}
	return order[best]
}
