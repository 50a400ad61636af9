package ledger

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reviewctl/reviewctl/schemas"
)

// Later picks between a ledger file and the pull request's ledger: the one that has seen more rounds. The
// file's decisions and the published blockers stay either way. Either may be nil.
func Later(file, published *schemas.Ledger) *schemas.Ledger {
	if file == nil || published == nil {
		return cmp.Or(file, published)
	}
	chosen := *file
	if lastRound(published).Number > lastRound(file).Number {
		chosen.Rounds = published.Rounds
	}
	return restore(chosen, published, leftOut(published, &chosen))
}

// Carry returns the ledger that is to replace the published one: the report's own or, if that is nil, the
// published one with the report as its last round. The published blockers that the report was judged without
// stay in it, and are returned.
func Carry(published, own *schemas.Ledger, report *schemas.Report) (next *schemas.Ledger, unjudged []schemas.Entry) {
	judged := []schemas.Round{roundOf(report)}
	if own == nil || len(own.Rounds) == 0 {
		own = extend(published, report)
	} else {
		judged = slices.Concat(own.Rounds, judged)
	}
	unjudged = leftOut(published, &schemas.Ledger{Rounds: judged})
	return restore(*own, published, unjudged), unjudged
}

// restore puts published blockers in a ledger's last round, in place of what that says of them.
func restore(l schemas.Ledger, published *schemas.Ledger, blockers []schemas.Entry) *schemas.Ledger {
	l.Rounds, l.Heard = slices.Clone(l.Rounds), earliest(l.Heard, published.Heard)
	if len(blockers) == 0 {
		return &l
	}
	last, restored := &l.Rounds[len(l.Rounds)-1], byID(blockers)
	last.Findings = slices.DeleteFunc(slices.Clone(last.Findings), func(e schemas.Entry) bool { return restored[e.ID].ID != "" })
	for _, e := range blockers {
		e.Carried = e.Carried || lastRound(published).Head != last.Head
		last.Findings = append(last.Findings, e)
	}
	// The engine would take the stored reviews for all that was said about this head.
	last.Reviews = objections(last.Reviews)
	return &l
}

// leftOut lists the published blockers that a judgement neither settled, nor upheld, nor weighed as their
// reviewers stated them. An id alone proves nothing, since a softer rating of the same words has the same one.
func leftOut(published, judged *schemas.Ledger) []schemas.Entry {
	type claim struct {
		fingerprint string
		severity    schemas.Severity
		facts       schemas.Facts
	}
	weighed := map[claim]bool{}
	eachEntry(judged, func(e *schemas.Entry) {
		// After an edit, an old review is dropped as stale or for citing what is not there, which answers nothing.
		misplaced := e.Status == schemas.Dropped && len(e.Assessments) == 0 && slices.ContainsFunc(e.Locations, func(p schemas.Place) bool {
			return slices.Contains([]schemas.Grounding{schemas.QuoteMissing, schemas.LineMissing, schemas.FileMissing}, p.Grounding)
		})
		for _, s := range e.Sources {
			if !s.Stale && !misplaced {
				weighed[claim{s.Fingerprint, s.Severity, s.Facts}] = s.Fingerprint != ""
			}
		}
	})
	today := byID(latest(judged))
	return slices.DeleteFunc(latest(published), func(e schemas.Entry) bool {
		now, known := today[e.ID]
		if !blocks(e) || settled(now) || blocks(now) && now.Severity.Rank() >= e.Severity.Rank() {
			return true
		}
		return !slices.ContainsFunc(e.Sources, func(s schemas.Source) bool {
			// A rule runs every time. It can be wrongly silent only without the pull request that it once saw,
			// and an entry with no digest never came from such a run.
			if s.Kind == schemas.KindPolicy {
				return !known && e.Change != ""
			}
			return !s.Stale && !weighed[claim{s.Fingerprint, s.Severity, s.Facts}]
		})
	})
}

// earliest keeps how things stood when each decision was first seen. One that was seen anew would cover the
// finding as it is today, however much worse that has become.
func earliest(a, b map[string]schemas.FirstSeen) map[string]schemas.FirstSeen {
	if len(a) == 0 {
		return b
	}
	all := maps.Clone(a)
	for key, seen := range b {
		if known, found := all[key]; !found || seen.Round < known.Round {
			all[key] = seen
		}
	}
	return all
}

// extend adds a report as a round. A report has no anchors, and a finding keeps those that it had only on the same head:
// one that is raised again after an edit is not fixed by that edit.
func extend(published *schemas.Ledger, report *schemas.Report) *schemas.Ledger {
	next, last, round := new(*published), lastRound(published), roundOf(report)
	if round.Number = max(round.Number, last.Number+1); last.Head == round.Head {
		round.Number, round.Change, round.Seen = last.Number, last.Change, last.Seen
		round.Target, round.Policy = last.Target, last.Policy
		next.Rounds = next.Rounds[:len(next.Rounds)-1]
		earlier := byID(last.Findings)
		for i, e := range round.Findings {
			if old := earlier[e.ID]; !old.Carried {
				round.Findings[i].Change, round.Findings[i].Anchors = old.Change, old.Anchors
			}
		}
	}
	next.Rounds = append(slices.Clip(next.Rounds), round)
	return next
}

func roundOf(report *schemas.Report) schemas.Round {
	round := schemas.Round{
		Number: report.Round, Head: report.Change.Head, Date: cmp.Or(report.Date, "1970-01-01"), Verdict: report.Verdict,
		Reviewers: append([]schemas.ReportReviewer{}, report.Reviewers...), Findings: []schemas.Entry{},
	}
	for _, f := range report.Findings {
		round.Findings = append(round.Findings, schemas.Entry{ReportFinding: f})
	}
	return round
}
