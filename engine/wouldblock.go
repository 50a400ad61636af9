package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/reviewctl/reviewctl/engine/internal/decide"
	"github.com/reviewctl/reviewctl/engine/internal/facts"
	"github.com/reviewctl/reviewctl/engine/internal/guard"
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// WouldBlock says of each of a ledger's findings whether it would block if it were raised for the first time, with
// the same sources and assessments. Of the input it takes Policy, Now and Timeout. Rules see no change and no
// pull request.
func WouldBlock(ctx context.Context, in Input, entries []schemas.ReportFinding) ([]bool, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	findings := make([]*state.Finding, len(entries))
	for i, entry := range entries {
		if len(entry.Sources) == 0 {
			return nil, fmt.Errorf("the finding %s has no source", entry.ID)
		}
		findings[i] = asNew(entry, fmt.Sprintf("%08x", i)) // Several ledgers may have one id.
	}
	enabled, err := decide.New(in.Policy.compiled, facts.Run{Now: in.Now, Round: 1})
	if err != nil {
		return nil, err
	}
	limits := in.limits()
	limits.Time += time.Duration(len(findings)) * timePerFinding
	limits.Memory += uint64(len(findings)) * memoryPerFinding
	_, err = guard.Run(ctx, limits, func(ctx context.Context) (any, error) { return enabled.Judge(ctx, findings) })
	if err != nil {
		return nil, err
	}
	return lists.Map(findings, func(f *state.Finding) bool { return f.Blocking }), nil
}

func asNew(entry schemas.ReportFinding, id string) *state.Finding {
	reported := state.Highest(entry.Sources)
	f := &state.Finding{
		ReportFinding: schemas.ReportFinding{
			ID: id, Title: entry.Title, Body: entry.Body, Severity: reported, Status: schemas.Open,
			Facts: entry.Facts, Locations: entry.Locations, Sources: slices.Clone(entry.Sources),
		},
		Reported: reported, Given: true, History: state.History{Raised: true, FirstRound: 1, TimesRaised: 1},
	}
	for i := range f.Sources {
		f.Sources[i].Round = 0
	}
	for _, a := range entry.Assessments {
		a.Round = 0
		// A ledger keeps nothing that softens a finding from a review that was not complete.
		f.Assessments, f.AssessedIn = append(f.Assessments, a), append(f.AssessedIn, schemas.Complete)
	}
	return f
}
