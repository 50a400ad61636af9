package match

import (
	"slices"

	"github.com/reviewctl/reviewctl/schemas"
)

const (
	recallAt    = 480
	silenceAt   = 520 // for a settled issue
	needSettled = 5   // shared terms, for a settled issue on nearby lines
)

// MaxSources is how many of an issue's items Recall reads.
const MaxSources = 16

// The two lists of a recall.
const (
	listNow = iota
	listEarlier
)

// Recall returns, for each of now, its index in earlier or -1. No index is given twice.
// The places of earlier issues must already be moved to today's lines.
func Recall(now, earlier []Issue) []int {
	found := slices.Repeat([]int{-1}, len(now))
	profiles := append(issueProfiles(now, listNow), issueProfiles(earlier, listEarlier)...)
	pairs, _ := shortlist(profiles, mayRecall)
	var links []link
	for _, p := range pairs {
		a, b := profiles[p.a], profiles[p.b]
		e, old := compare(a, b), earlier[b.index]
		if !e.credible || e.where == otherFile || e.score < recallAt {
			continue
		}
		if old.Settled {
			if !e.silences(a, b) || !coversPolicy(old, now[a.index]) || hidesWorse(now[a.index], old, a, b) {
				continue
			}
			e.score-- // a tie goes to the open issue
		}
		links = append(links, link{pair{a.index, b.index}, e.score, e.offset})
	}
	slices.SortFunc(links, strongestFirst)
	taken := make([]bool, len(earlier))
	for _, l := range links {
		if found[l.a] < 0 && !taken[l.b] {
			found[l.a], taken[l.b] = l.b, true
		}
	}
	return found
}

func issueProfiles(issues []Issue, list int) (profiles []*profile) {
	for i, issue := range issues {
		for j := range min(len(issue.Items), MaxSources) {
			it := &issue.Items[j]
			profiles = append(profiles, &profile{Item: it, index: i, list: list, spans: spansOf(it.Places)})
		}
	}
	return profiles
}

func mayRecall(a, b *profile) bool {
	if a.list == b.list {
		return false
	}
	return !a.mechanical() && !b.mechanical() || sameRule(a.Item, b.Item)
}

func sameRule(a, b *Item) bool {
	return a.Kind == b.Kind && a.Rule == b.Rule && (a.Rule != "" || a.Reviewer == b.Reviewer)
}

// silences reports whether the evidence is enough to call a finding a settled one.
func (e *evidence) silences(now, earlier *profile) bool {
	switch {
	case now.mechanical():
		return e.sameTitle && e.where != adjacent // a tool is exact: the next line is another result
	case e.subjects == 0 && !now.terse && !earlier.terse:
		return false // only a generic title is shared, and the bodies tell two stories
	case e.where.elsewhere() && resolved(now.spans) && resolved(earlier.spans):
		// Both places were checked against today's code, so drift does not explain the distance.
		return e.specific >= needOther && e.cosine < copied && e.score >= silenceAt
	case e.where != sameLines && len(now.text) < briefTerms && otherQuotes(now, earlier):
		return false
	case e.where == nearby && e.specific < needSettled:
		return false
	}
	return e.score >= silenceAt
}

// hidesWorse reports whether a match would silence something worse than what was settled. The worse finding must
// be the one that matches, and not a milder one that it was merged with.
func hidesWorse(now, earlier Issue, a, b *profile) bool {
	return now.Exceeds(earlier) && (!a.Exceeds(earlier) || otherComplaint(a, b))
}

func resolved(spans []span) bool {
	return slices.ContainsFunc(spans, func(s span) bool { return s.resolved })
}

// coversPolicy reports whether each policy rule behind an issue was behind the earlier one too.
// Declining a reviewer's remark must not switch off a rule.
func coversPolicy(earlier, now Issue) bool {
	for i := range now.Items {
		it := &now.Items[i]
		if it.Kind == schemas.KindPolicy && !slices.ContainsFunc(earlier.Items, func(old Item) bool { return sameRule(it, &old) }) {
			return false
		}
	}
	return true
}
