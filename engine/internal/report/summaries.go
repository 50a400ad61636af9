package report

import (
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/facts"
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

func changeSummary(run facts.Run) *schemas.ChangeSummary {
	change := run.Change
	if change == nil {
		return nil
	}
	return &schemas.ChangeSummary{
		Base: change.Base, MergeBase: change.MergeBase, Head: change.Head, Commits: change.Commits,
		Target: run.Target(), Uncommitted: change.Uncommitted, Uncovered: run.Uncovered, Files: lists.Map(change.Files, fileSummary),
	}
}

func fileSummary(file schemas.File) schemas.FileSummary {
	summary := schemas.FileSummary{Path: file.Path, OldPath: file.OldPath, Status: file.Status, TooLarge: file.TooLarge}
	summary.Added, summary.Removed = len(file.Added()), len(file.Removed())
	for _, hunk := range file.Hunks {
		summary.Hunks = append(summary.Hunks, hunk.Span)
	}
	return summary
}

// pullSummary leaves out the hosted bots' threads, which are findings.
func pullSummary(pull *schemas.Pull, findings []*state.Finding) *schemas.PullSummary {
	if pull == nil {
		return nil
	}
	listed := map[string]bool{}
	for _, f := range findings {
		for _, source := range f.Sources {
			if source.Posted != nil {
				listed[source.Posted.Thread] = true
			}
		}
	}
	return &schemas.PullSummary{
		Number: pull.Number, URL: pull.URL, Title: pull.Title, Author: pull.Author, Target: pull.Target,
		Unresolved: slices.DeleteFunc(slices.Clone(pull.Threads), func(thread schemas.Thread) bool { return thread.Resolved || listed[thread.ID] }),
	}
}

func notes(passes []state.Pass) []schemas.ReportNote {
	var all []schemas.ReportNote
	for _, pass := range passes {
		if pass.Status == schemas.Stale {
			continue
		}
		for _, note := range pass.Notes {
			all = append(all, schemas.ReportNote{Note: note, Reviewer: pass.Reviewer.Name})
		}
	}
	return distinct(all)
}

// tally counts what became of each reviewer's findings of this round.
func tally(reviewers []schemas.ReportReviewer, findings []*state.Finding) []schemas.ReportReviewer {
	reviewers = slices.Clone(reviewers)
	byName := map[string]*schemas.ReportReviewer{}
	for i := range reviewers {
		byName[reviewers[i].Name] = &reviewers[i]
	}
	for _, f := range findings {
		said := map[string]int{}
		for _, source := range f.Sources {
			if source.Round == 0 {
				said[source.Reviewer] = max(said[source.Reviewer], source.Severity.Rank())
			}
		}
		for name, rank := range said {
			if reviewer := byName[name]; reviewer != nil && !f.Carried {
				count(reviewer, f, rank, len(said) == 1)
			}
		}
	}
	return reviewers
}

func count(reviewer *schemas.ReportReviewer, f *state.Finding, rankGiven int, alone bool) {
	reviewer.Findings++
	switch {
	case f.Status == schemas.Dropped:
		reviewer.Dropped++
		return
	case f.Severity.Rank() < rankGiven:
		reviewer.Lowered++
	}
	if alone {
		reviewer.Unique++
	}
}
