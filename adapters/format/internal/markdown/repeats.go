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
	d.rateByLetters()
	var stated, repeats []*draft
	for _, f := range d.drafts {
		problem := f.read(d.lines)
		switch {
		case (f.fixed || f.in.role == closed) && !f.stillOpen:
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
	slices.SortStableFunc(kept, func(a, b *draft) int { return a.first - b.first })
	return kept
}

// rateByLetters reads the ids M1 and L1 as medium and low, in a text that has an H1 to show that they are.
func (d *document) rateByLetters() {
	if !slices.ContainsFunc(d.drafts, func(f *draft) bool { return letterOf(f.id) == "H" }) {
		return
	}
	for _, f := range d.drafts {
		if _, word := f.severity(); word == reading.Unrated {
			f.rating = nameOf(map[string]string{"M": "medium", "L": "low"}[letterOf(f.id)]).rating()
		}
	}
}

// addOnce adds a finding, unless it and one in another section are the short and the long form of one.
func addOnce(list []*draft, f *draft) []*draft {
	for i, earlier := range list[:min(len(list), maxCompared)] {
		if earlier.in.title == f.in.title {
			continue
		}
		if f.finding.Body == "" && f.finding.Fix == nil && earlier.covers(f) && f.sameIssue(earlier) {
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
		return len(cited(slices.Clone(d.finding.Locations))) == 0 && alike(kept, func(f *draft) bool { return f.in.title != d.in.title }) > 0 ||
			alike(stated, func(*draft) bool { return true }) >= alike(repeats, func(f *draft) bool { return f.in.title == d.in.title })
	}
	return d.in.rating.severity == "" && alike(stated, func(*draft) bool { return true }) == alike(repeats, func(f *draft) bool { return f.in.title == d.in.title })
}

// accountsFor reports whether a passage speaks of this finding: by its id, its place or its words.
func (d *draft) accountsFor(n *node, places []schemas.Location) bool {
	id := strings.ToLower(d.finding.ID)
	return id != "" && id[0] > '9' && slices.Contains(words(strings.ReplaceAll(n.text[:min(len(n.text), maxHead)], "-", "")), strings.ReplaceAll(id, "-", "")) ||
		samePlace(places, d.finding.Locations) || d.tellsOf(n.title, 0.6)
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
	wanted, found := stems(text), 0
	for stem := range wanted {
		if d.words[stem] {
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
