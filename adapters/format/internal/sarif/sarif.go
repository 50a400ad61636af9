// Package sarif reads SARIF 2.1.0. Each run is a reviewer.
package sarif

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxRuns = 1000
	// maxText bounds what results may expand to, since each can refer to one long message or path.
	maxText = 128 << 20
)

// Read reads one log.
func Read(data []byte) []schemas.Review {
	var doc log
	if problem := reading.Unmarshal(data, &doc); problem != nil {
		return reading.FailedTool(*problem)
	}
	switch {
	case doc.Findings != nil:
		return reading.FailedTool(reading.Lostf(0, `the document has both "findings" and the keys of SARIF; remove one or the other`))
	case doc.Version != "" && !strings.HasPrefix(doc.Version, "2.1"):
		return reading.FailedTool(reading.Problemf(0, `not a SARIF 2.1.0 log: its "version" is %s`, reading.Quote(doc.Version)))
	case len(doc.Runs) == 0:
		return reading.FailedTool(reading.Problemf(0, "the SARIF log has no runs, so no tool checked anything"))
	case len(doc.Runs) > maxRuns:
		return reading.FailedTool(reading.Problemf(0, "more than the limit of %d runs; split the log", maxRuns))
	case doc.Runs.descriptors() > reading.MaxResults:
		return reading.FailedTool(reading.Problemf(0, "more than the limit of %d rules; split the log", reading.MaxResults))
	}
	var reviews []schemas.Review
	lines, budget := &reading.Lines{Data: data}, maxText
	for _, run := range doc.Runs {
		reviews = append(reviews, newReader(run, &budget).review(lines))
		if budget < 0 {
			return reading.FailedTool(reading.Problemf(0, "the results expand to more than the limit of %d MiB of text; split the log", maxText>>20))
		}
	}
	return reviews
}

// reader reads one run.
type reader struct {
	*run
	rules, notices *catalog
	budget         *int
}

func newReader(run *run, budget *int) *reader {
	r := &reader{run: run, budget: budget}
	r.rules = newCatalog(run, func(c *component) []*descriptor { return c.Rules })
	r.notices = newCatalog(run, func(c *component) []*descriptor { return c.Notifications })
	for i, invocation := range run.Invocations {
		r.rules.configure(i, invocation.Rules)
		r.notices.configure(i, invocation.Notices)
	}
	return r
}

func (r *reader) review(lines *reading.Lines) schemas.Review {
	review := schemas.Review{Reviewer: schemas.Reviewer{Name: reading.Name(r.Tool.Driver.Name), Kind: schemas.KindTool}}
	for i := range r.Invocations {
		reading.Fail(&review, r.failures(i)...)
	}
	switch {
	case r.externalPart() != "":
		reading.Fail(&review, reading.Lostf(0, "the run keeps %q in external files, which are not read; have the tool write one log", r.externalPart()))
	case len(r.Results) == 0 && review.Reviewer.Name == "":
		reading.Fail(&review, reading.Problemf(0, "the run names no tool and has no results"))
	case r.Results == nil && review.Status != schemas.Failed:
		reading.Fail(&review, reading.Problemf(0, `the run has no "results", which in SARIF means that the tool did not finish; a clean run has an empty list`))
	}
	review.Findings = make([]schemas.Finding, 0, len(r.Results))
	for i, entry := range r.Results {
		switch {
		case *r.budget < 0:
			return review
		case entry.Err != nil:
			reading.Fail(&review, entry.Lost(lines))
		default:
			review.Findings = append(review.Findings, r.finding(&entry.Value))
		}
		r.Results[i] = nil // a large log need not be in memory twice
	}
	return review
}

// failures says why an invocation failed. By the specification, a notification of level error fails it too.
func (r *reader) failures(index int) []schemas.Problem {
	invocation := r.Invocations[index]
	var problems []schemas.Problem
	for _, n := range slices.Concat(invocation.Configuration, invocation.Execution) {
		if n == nil || *r.budget < 0 {
			continue
		}
		notice := r.notices.find(n.Descriptor)
		if strings.EqualFold(cmp.Or(n.Level, r.notices.level(index, notice)), "error") {
			problems = append(problems, reading.Problemf(0, "the tool failed: %s", cmp.Or(r.text(n.Message, notice), "it gave no reason")))
		}
	}
	if len(problems) == 0 && invocation.Successful != nil && !*invocation.Successful {
		problems = append(problems, reading.Problemf(0, "the tool failed: executionSuccessful is false"))
	}
	return problems
}
