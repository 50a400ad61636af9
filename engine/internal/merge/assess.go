package merge

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// IDLength is how many hex digits of a fingerprint make an id.
const IDLength = 8

// Assess grounds the passes' assessments and hands each to its finding. It warns of those that name none.
// formerly holds the findings that an id stood for before an examiner joined them to others.
func Assess(findings []*state.Finding, formerly map[string]*state.Finding, passes []state.Pass, code *ground.Code) ([]schemas.Notice, error) {
	var cited []schemas.Location
	for _, pass := range passes {
		for _, assessment := range pass.Assessments {
			cited = append(cited, assessment.Locations...)
		}
	}
	places, err := code.Locate(cited)
	if err != nil {
		return nil, err
	}

	named := names(findings)
	for id, f := range formerly {
		named[id] = cmp.Or(named[id], f)
	}
	var notices []schemas.Notice
	for _, pass := range passes {
		for _, a := range pass.Assessments {
			evidence := places[:len(a.Locations):len(a.Locations)]
			places = places[len(a.Locations):]
			f := named[strings.ToLower(a.Finding)]
			if f == nil {
				notices = append(notices, schemas.Notice{Rule: "assessments", Reason: fmt.Sprintf(
					"%s assessed %q, which does not name one finding of this report", pass.Reviewer.Name, a.Finding)})
				continue
			}
			f.AssessedIn = append(f.AssessedIn, pass.Status)
			f.Assessments = append(f.Assessments, schemas.Judgement{
				Reviewer: pass.Reviewer.Name, Result: a.Result, Severity: a.Severity, Reason: a.Reason, Locations: evidence,
				Examined: a.Examined,
			})
		}
	}
	return notices, nil
}

// names maps each way to name a finding: its id, REVIEWER/ID, and the id that each source has alone, which is
// what an assessor saw if its own findings have joined since. An ambiguous name maps to nil.
func names(findings []*state.Finding) map[string]*state.Finding {
	named := map[string]*state.Finding{}
	for _, f := range findings {
		for _, source := range f.Sources {
			if source.Round != 0 || len(source.Fingerprint) < IDLength {
				continue
			}
			for _, name := range []string{source.Fingerprint[:IDLength], strings.ToLower(source.Reviewer + "/" + source.ID)} {
				if other, taken := named[name]; taken && other != f {
					named[name] = nil
				} else {
					named[name] = f
				}
			}
		}
	}
	for _, f := range findings {
		named[f.ID] = f
	}
	return named
}
