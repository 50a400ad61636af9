package recall

import (
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// result is what a tool or a rule says about one line.
type result struct {
	reviewer, rule, title, path string
	line                        int
}

func resultOf(sources []schemas.Source, place schemas.Place) (result, bool) {
	s := sources[0]
	exact := len(sources) == 1 && state.Mechanical(s.Kind) && !s.Stale && place.Line > 0 && place.Grounding == schemas.InRange
	return result{s.Reviewer, s.Rule, s.Title, place.Path, place.Line}, exact
}

// matchByLine gives a tool's or a rule's result the id of the one whose line has been followed to it. The
// fingerprints of results on identical lines only count from the top of the file, so by those a decision would
// jump to a copy that is added above.
func matchByLine(findings []*state.Finding, known []*timeline) {
	timelines := map[result][]*timeline{}
	for _, t := range known {
		if e := t.latest(); len(e.traces) > 0 && !e.traces[0].CodeChanged && e.Anchors[0].Code != "" {
			if key, exact := resultOf(e.Sources, e.traces[0].Place); exact {
				timelines[key] = append(timelines[key], t)
			}
		}
	}
	raised := map[result][]*state.Finding{}
	for _, f := range findings {
		if key, exact := resultOf(f.Sources, state.First(f.Locations)); exact {
			raised[key] = append(raised[key], f)
		}
	}
	for key, there := range raised {
		if len(there) == 1 && len(timelines[key]) == 1 {
			there[0].ID, timelines[key][0].taken = timelines[key][0].id, true
		}
	}
}
