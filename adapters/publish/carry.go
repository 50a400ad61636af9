package publish

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reviewctl/reviewctl/schemas"
)

// latest lists each finding's newest entry, in the order in which they first appear.
func latest(l *schemas.Ledger) (entries []schemas.Entry, index map[string]int) {
	index = map[string]int{}
	for _, round := range l.Rounds {
		for _, e := range round.Findings {
			if i, known := index[e.ID]; known {
				entries[i] = e
			} else {
				index[e.ID] = len(entries)
				entries = append(entries, e)
			}
		}
	}
	return entries, index
}

// carry returns the ledger to publish: the given one or, without one, the published one with the report as its
// last round. Either way it keeps every open blocker that was published, and names those that the report does
// not know.
func carry(published, given *schemas.Ledger, report *schemas.Report) (next *schemas.Ledger, unknown []string) {
	if given == nil || len(given.Rounds) == 0 {
		given = extend(published, report)
	}
	next = new(*given)
	next.Rounds, next.Heard = slices.Clone(given.Rounds), heard(given, published)
	last := &next.Rounds[len(next.Rounds)-1]
	last.Findings = slices.Clip(last.Findings)

	reported, said := map[string]bool{}, map[string]bool{}
	for _, f := range report.Findings {
		reported[f.ID] = true
		for _, source := range f.Sources {
			said[source.Fingerprint] = source.Fingerprint != ""
		}
	}
	// Two findings can become one, under the id of either.
	absorbed := func(e schemas.Entry) bool {
		return len(e.Sources) > 0 && !slices.ContainsFunc(e.Sources, func(s schemas.Source) bool { return !said[s.Fingerprint] })
	}
	kept, index := latest(next)
	earlier, _ := latest(published)
	sameHead := len(published.Rounds) > 0 && published.Rounds[len(published.Rounds)-1].Head == last.Head
	for _, e := range earlier {
		i, known := index[e.ID]
		switch {
		case !blocks(e) || reported[e.ID] && known || absorbed(e):
		case known && blocks(kept[i]):
			unknown = append(unknown, e.ID)
		case !known && (!sameHead || e.Carried || !byPolicy(e)):
			e.Carried = true
			last.Findings, unknown = append(last.Findings, e), append(unknown, e.ID)
		}
	}
	slices.Sort(unknown)
	return next, unknown
}

// Later picks between a ledger file and the pull request's ledger: the one that has seen more rounds. The
// file's decisions stay either way. Either may be nil.
func Later(file, published *schemas.Ledger) *schemas.Ledger {
	if file == nil || published == nil {
		return cmp.Or(file, published)
	}
	reached := func(l *schemas.Ledger) int {
		if len(l.Rounds) == 0 {
			return 0
		}
		return l.Rounds[len(l.Rounds)-1].Number
	}
	merged := *file
	if reached(published) > reached(file) {
		merged.Rounds = published.Rounds
	}
	merged.Heard = heard(file, published)
	return &merged
}

// heard keeps each decision's first hearing. One that was heard anew would cover the finding as it is today,
// however much worse that has become.
func heard(a, b *schemas.Ledger) map[string]schemas.Hearing {
	if len(a.Heard) == 0 {
		return b.Heard
	}
	all := maps.Clone(a.Heard)
	for key, hearing := range b.Heard {
		if known, found := all[key]; !found || hearing.Round < known.Round {
			all[key] = hearing
		}
	}
	return all
}

// byPolicy findings can go away with no new commit, as when a label is set.
func byPolicy(e schemas.Entry) bool {
	return !slices.ContainsFunc(e.Sources, func(s schemas.Source) bool { return s.Kind != schemas.KindPolicy })
}

// extend makes a round of a report. A report has no anchors, so only a finding that was known keeps its own.
func extend(published *schemas.Ledger, report *schemas.Report) *schemas.Ledger {
	next := new(*published)
	round := schemas.Round{
		Number: max(report.Round, 1), Head: report.Change.Head, Date: cmp.Or(report.Date, "1970-01-01"), Verdict: report.Verdict,
		Reviewers: append([]schemas.ReportReviewer{}, report.Reviewers...), Findings: []schemas.Entry{},
	}
	if n := len(next.Rounds); n > 0 && next.Rounds[n-1].Head == round.Head {
		last := next.Rounds[n-1]
		round.Number, round.Change, round.Seen = last.Number, last.Change, last.Seen
		next.Rounds = next.Rounds[:n-1]
	} else if n > 0 {
		round.Number = max(round.Number, next.Rounds[n-1].Number+1)
	}
	earlier, index := latest(published)
	for _, f := range report.Findings {
		entry := schemas.Entry{ReportFinding: f}
		if i, known := index[f.ID]; known {
			entry.Change, entry.Anchors = earlier[i].Change, earlier[i].Anchors
		}
		round.Findings = append(round.Findings, entry)
	}
	next.Rounds = append(slices.Clip(next.Rounds), round)
	return next
}
