package ledger

import (
	"reflect"
	"slices"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func TestAPublishedBlockerLeavesOnlyIfItWasJudged(t *testing.T) {
	stated := func(f schemas.ReportFinding, change func(*schemas.Source)) schemas.ReportFinding {
		f.Sources = slices.Clone(f.Sources)
		change(&f.Sources[0])
		return f
	}
	followUp, other := with(schemas.Open, division), finding("0e000002")
	merged, byRule := other, stated(division, func(s *schemas.Source) { s.Kind = schemas.KindPolicy })
	merged.Sources = slices.Concat(other.Sources, division.Sources)
	invented := with(schemas.Dropped, division)
	invented.Locations = []schemas.Place{{Grounding: schemas.QuoteMissing}}
	for name, c := range map[string]struct {
		was, now     schemas.ReportFinding
		head, change string
		stays        bool
	}{
		"not mentioned":             {division, other, "head", "", true},
		"not mentioned, later":      {division, other, "next", "", true},
		"rated lower":               {division, stated(followUp, func(s *schemas.Source) { s.Severity = schemas.Suggestion }), "head", "", true},
		"given a softening fact":    {division, stated(followUp, func(s *schemas.Source) { s.Origin = "pre-existing" }), "head", "", true},
		"stale":                     {division, stated(followUp, func(s *schemas.Source) { s.Stale = true }), "next", "", true},
		"dropped on other code":     {division, invented, "next", "", true},
		"a rule that saw the pull":  {byRule, other, "head", "digest", true},
		"a rule that saw no more":   {byRule, other, "next", "", false},
		"refuted":                   {division, with(schemas.Dropped, division), "head", "", false},
		"no longer blocked by rule": {division, followUp, "head", "", false},
		"reworded":                  {division, stated(division, func(s *schemas.Source) { s.Fingerprint = "other" }), "next", "", false},
		"merged with another":       {division, merged, "head", "", false},
		"fixed":                     {division, with(schemas.Fixed, division), "next", "", false},
		"waived":                    {division, with(schemas.Waived, division), "head", "", false},
	} {
		published, r := ledgerOf(c.was), report(c.head, c.now)
		published.Rounds[0].Findings[0].Change = c.change
		for _, own := range []*schemas.Ledger{nil, extend(schemas.NewLedger(), r)} {
			next, unjudged := Carry(published, own, r)
			kept := byID(latest(next))[division.ID]
			if len(unjudged) > 0 != c.stays || c.stays && (!blocks(kept) || !reflect.DeepEqual(kept.Sources, c.was.Sources)) {
				t.Errorf("%s, with a ledger %t: %d unjudged, and the ledger has %+v", name, own != nil, len(unjudged), kept)
			}
		}
	}
}
