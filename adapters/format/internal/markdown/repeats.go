package markdown

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// maxCompared bounds the findings that are compared with each other. Past it, a repeat counts twice.
const maxCompared = 500

// readFindings returns the findings that stand, each once. One that is marked as fixed becomes a note.
func (d *document) readFindings(review *schemas.Review, c *claims) []*draft {
	d.rateByLetters(c)
	problems := map[*draft]*schemas.Problem{}
	var stated, repeats, rows []*draft
	ticksMeanDone := c.approval != nil
	for _, f := range d.drafts {
		if problems[f] = f.read(d.lines); f.kind == row && problems[f] == nil && len(rows) < maxCompared {
			rows, f.titleWords = append(rows, f), stems(f.finding.Title)
		}
		ticksMeanDone = ticksMeanDone || strings.HasPrefix(f.text, "[ ] ")
	}
	for _, f := range d.drafts {
		problem := problems[f]
		if f.takeFromTable(rows); c.showsToBeMild(f) {
			f.finding.Severity, f.finding.OriginalSeverity = schemas.Suggestion, "non blocking"
		}
		switch ticked := ticksMeanDone && strings.HasPrefix(strings.ToLower(f.text), "[x] "); {
		case (f.fixed || ticked || f.in.role == closed || c.verdict() == schemas.Approve && f.in.earlier) && !f.stillOpen:
			if c.settled = true; f.finding.Title != "" {
				review.Notes = append(review.Notes, schemas.Note{Section: "context", Text: "Marked as settled: " + f.finding.Title})
			}
		case problem != nil:
			reading.Fail(review, *problem)
		case f.stillOpen && f.finding.OriginalSeverity == reading.Unrated && (c.noneSerious || c.approval != nil):
			// It is left from an earlier round, and this one rates it as no blocker.
			review.Notes = append(review.Notes, schemas.Note{Section: "feedback", Text: f.finding.Title})
		case f.in.repeats || f.kind == row:
			repeats = append(repeats, f)
		default:
			stated = addOnce(stated, f)
		}
	}
	kept := slices.Clip(stated)
	for _, f := range repeats {
		if len(kept) > maxCompared || !f.repeatsOneOf(stated, kept, repeats) {
			kept = append(kept, f)
		}
	}
	kept = append(kept, d.unratedFindings(kept, c)...)
	kept = withoutRemarks(review, kept)
	slices.SortStableFunc(kept, func(a, b *draft) int { return a.first - b.first })
	return kept
}

// withoutRemarks makes notes of the entries that have no rating, id or place and tell of no fault, in a review that
// rates its blockers. No pass is at stake there.
func withoutRemarks(review *schemas.Review, kept []*draft) []*draft {
	if !slices.ContainsFunc(kept, (*draft).isRatedBlocker) {
		return kept
	}
	return slices.DeleteFunc(kept, func(f *draft) bool {
		placed := len(f.finding.Locations) > 0 && (f.style != boldLabel || f.rest != "" || f.finding.Locations[0].Line > 0)
		if f.finding.OriginalSeverity != reading.Unrated || f.finding.ID != "" || placed || f.finding.Fix != nil || f.stillOpen || f.faultWord {
			return false
		}
		if text := plain(f.finding.Title + ". " + f.finding.Body); fault().MatchString(text) || harm().MatchString(text) {
			return false
		}
		review.Notes = append(review.Notes, schemas.Note{Section: "context", Text: f.finding.Title})
		return true
	})
}

func (d *draft) isRatedBlocker() bool {
	return serious(d.finding.Severity) && !d.finding.Withdrawn && d.finding.OriginalSeverity != reading.Unrated
}

// takeFromTable gives a finding what the one row about it adds: a severity, a place, or that it is fixed.
func (d *draft) takeFromTable(rows []*draft) {
	if d.kind == row || len(rows) == 0 {
		return
	}
	own := stems(d.finding.Title)
	rows = slices.DeleteFunc(slices.Clone(rows), func(r *draft) bool {
		return !hasShare(own, r.titleWords, 0.75) && (d.id == "" || r.id != d.id || !hasShare(own, r.titleWords, 0))
	})
	if len(rows) != 1 {
		return
	}
	if d.finding.OriginalSeverity == reading.Unrated {
		d.finding.Severity, d.finding.OriginalSeverity = rows[0].finding.Severity, rows[0].finding.OriginalSeverity
	}
	if len(d.finding.Locations) == 0 {
		d.finding.Locations = rows[0].finding.Locations
	}
	d.fixed = d.fixed || rows[0].fixed && !rows[0].stillOpen && d.id != "" && rows[0].id == d.id && hasShare(own, rows[0].titleWords, 1)
}

// showsToBeMild reports whether the review says of a finding with no rating that it is no blocker. It takes two of
// these: an approval, a statement that nothing is serious, and an entry that tells of no fault.
func (c *claims) showsToBeMild(f *draft) bool {
	if f.finding.OriginalSeverity != reading.Unrated || f.stillOpen || c.objection != nil || f.in.title == nil {
		return false
	}
	text := plain(f.finding.Title + ". " + f.finding.Body)
	neutral := !fault().MatchString(text) && !f.faultWord && nameOf(f.in.title.text).has(func(t term) bool { return among(t.phrase, "findings|comments") })
	switch {
	case c.approval != nil && f.in.title.name == "problem": // the one that the change solves
		return true
	case raises(harm(), text), doesHarm(text) && !tolerated().MatchString(text):
		return false
	case c.approval != nil:
		return c.noneSerious || neutral
	}
	return c.noneSerious && neutral
}

// rateByLetters reads ids by the company they keep. Beside an H1, the ids M1, L1 and I1 are medium, low and
// informational. With no C1 or I1 beside it, an S1 may as well stand for security.
func (d *document) rateByLetters(c *claims) {
	uses := func(letters string) bool {
		return slices.ContainsFunc(d.drafts, func(f *draft) bool { return among(letterOf(f.id), letters) })
	}
	scaled, tiered := uses("H"), uses("C|I") || c.saysNone || c.approval != nil
	for _, f := range d.drafts {
		switch _, word := f.severity(); {
		case scaled && (word == reading.Unrated || word == "" && strings.HasPrefix(f.id, "I-")):
			f.rating = nameOf(initials[letterOf(f.id)]).rating()
		case scaled && among(letterOf(f.id), "M|L") && f.in.rating.severity == "" && f.rating.with(f.statedRating()).weight == hint:
			f.rating = nameOf(initials[letterOf(f.id)]).rating()
		case !tiered && word == "" && letterOf(f.id) == "S" && f.in.rating.severity == "":
			f.rating = rating{schemas.Important, schemas.Important, reading.Unrated, scale}
		}
	}
}

// addOnce adds a finding, unless it and one in another section are the short and the long form of one.
func addOnce(list []*draft, f *draft) []*draft {
	for i, earlier := range list[:min(len(list), maxCompared)] {
		if earlier.in.title == f.in.title {
			continue
		}
		pointsBack := len(f.locations) == 0 && (f.id == "" || f.id == earlier.id && f.title == "") && earlier.isNamedIn(f.text)
		if f.finding.Body == "" && f.finding.Fix == nil && earlier.covers(f) && (pointsBack || f.sameIssue(earlier)) {
			return list
		}
		if earlier.finding.Body == "" && earlier.finding.Fix == nil && f.covers(earlier) && earlier.sameIssue(f) {
			list[i] = f
			return list
		}
	}
	return append(list, f)
}

// covers reports whether nothing is lowered if d stands for another finding.
func (d *draft) covers(other *draft) bool {
	return serious(d.finding.Severity) || !serious(other.finding.Severity) || other.finding.OriginalSeverity == reading.Unrated
}

func (d *draft) sameIssue(other *draft) bool {
	a, b := d.finding.Locations, other.finding.Locations
	return (len(a) == 0 || len(b) == 0 || samePlace(a, b)) && other.tellsOf(d.finding.Title, 0.75)
}

// repeatsOneOf decides for a table's row or a line of a summary, which often put a finding in other words.
func (d *draft) repeatsOneOf(stated, kept, repeats []*draft) bool {
	if slices.ContainsFunc(kept, func(f *draft) bool {
		sameRank := d.in.rating.severity == "" || d.in.repeats || serious(f.finding.Severity) == serious(d.finding.Severity)
		return f.covers(d) && sameRank && (f.in.title != d.in.title || f.kind != d.kind) && f.accountsFor(d.node, d.finding.Locations)
	}) {
		return true
	}
	alike := func(list []*draft, test func(*draft) bool) int {
		return len(slices.DeleteFunc(slices.Clone(list), func(f *draft) bool { return serious(f.finding.Severity) != serious(d.finding.Severity) || !test(f) }))
	}
	if d.in.repeats {
		return len(cited(slices.Clone(d.finding.Locations))) == 0 && alike(kept, d.mayRepeat) > 0 ||
			alike(stated, func(*draft) bool { return true }) >= alike(repeats, func(f *draft) bool { return f.in.title == d.in.title })
	}
	return d.in.rating.severity == "" && alike(stated, func(*draft) bool { return true }) == alike(repeats, func(f *draft) bool { return f.in.title == d.in.title })
}

// mayRepeat rules out a finding of the same list, and one in another tier of the same summary.
func (d *draft) mayRepeat(other *draft) bool {
	tiers := other.in.repeats && d.in.rating.weight == scale && other.in.rating.weight == scale && d.in.rating.word != other.in.rating.word
	return other.in.title != d.in.title && !tiers
}

// accountsFor reports whether a passage speaks of this finding: by its id, its place or its words.
func (d *draft) accountsFor(n *node, places []schemas.Location) bool {
	return d.isNamedIn(n.text) || samePlace(places, d.finding.Locations) || d.tellsOf(n.title, 0.6)
}

// isNamedIn reports whether a text has the finding's id. A bare number may be anything.
func (d *draft) isNamedIn(text string) bool {
	id := strings.ToLower(d.finding.ID)
	return id != "" && id[0] > '9' && slices.Contains(words(strings.ReplaceAll(text[:min(len(text), maxHead)], "-", "")), strings.ReplaceAll(id, "-", ""))
}

func samePlace(a, b []schemas.Location) bool {
	return slices.ContainsFunc(a, func(x schemas.Location) bool {
		return slices.ContainsFunc(b, func(y schemas.Location) bool {
			return x.Line > 0 && x.Line <= max(y.Line, y.EndLine) && y.Line <= max(x.Line, x.EndLine) && (strings.HasSuffix(x.Path, y.Path) || strings.HasSuffix(y.Path, x.Path))
		})
	})
}

// tellsOf reports whether the finding has at least the given share of a text's words.
func (d *draft) tellsOf(text string, share float64) bool {
	if d.words == nil {
		d.words = stems(d.finding.Title + " " + d.finding.Body)
	}
	return hasShare(d.words, stems(text), share)
}

func hasShare(have, wanted map[string]bool, share float64) bool {
	found := 0
	for stem := range wanted {
		if have[stem] {
			found++
		}
	}
	return found > 0 && float64(found) >= share*float64(len(wanted))
}

// stems returns the starts of a text's longer words, so that "leaks" meets "leaked".
func stems(text string) map[string]bool {
	set := map[string]bool{}
	for _, w := range words(text[:min(len(text), maxHead)]) {
		if len(w) > 3 {
			set[w[:4]] = true
		}
	}
	return set
}
