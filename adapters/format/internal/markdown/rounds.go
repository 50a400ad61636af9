package markdown

import (
	"slices"
	"strconv"

	"github.com/reviewctl/reviewctl/schemas"
)

const maxRounds = 100

var (
	roundTitle  = anyOf(`^\W*(?:(?:code )?review\W+)?(?:(?:round|iteration|cycle|pass|re-?review|review) #?(\d{1,2})(?:$|[^\w./-])|re-?review(?:$|[^\w ]| \W| after| of| \d)|(?:second|follow-up) review\b)`)
	lookingBack = anyOf(`\b(?:previous|prior|earlier|original) (?:review|round|findings|issues|feedback|comments|blockers)|\bpreviously (?:identified|reported|raised|flagged)|\b(?:status|resolution|verification) of\b.* (?:findings|issues|fixes)|^disposition$`)
	mending     = anyOf(`\b(?:fixed|resolved|addressed)\b`)
)

// roundOf returns the number of the round that a heading opens, or 0.
func roundOf(n *node) int {
	if n.style != headed {
		return 0
	}
	m := roundTitle().FindStringSubmatch(plain(opening(n.text)))
	if m == nil {
		return 0
	}
	if number, err := strconv.Atoi(m[1]); err == nil {
		return number
	}
	return 2
}

// rounds returns the heading of the latest round after the first, or nil, and all that stands under the others.
func (d *document) rounds() (latest *node, earlier map[*node]bool) {
	var titles []*node
	highest := 2
	for _, p := range d.parts {
		number := roundOf(p.node)
		if number > 0 && len(titles) < maxRounds {
			titles = append(titles, p.node)
		}
		if number >= highest {
			latest, highest = p.node, number
		}
	}
	earlier = map[*node]bool{}
	for _, round := range titles {
		if latest != nil && round.level >= latest.level && !slices.Contains(latest.all(), round) {
			for _, n := range round.all() {
				earlier[n] = true
			}
		}
	}
	return latest, earlier
}

// closeEarlierRounds reads a log of several rounds. If the latest tells of fixes and approves, the others are
// history. Otherwise, their findings stand unless it marks them as fixed.
func (d *document) closeEarlierRounds() {
	latest, earlier := d.rounds()
	if latest == nil {
		return
	}
	// A first round may have no title, and then shows by its verdict.
	untitled := d.within(func(n *node) bool { return n.first < latest.first }).claims().objection != nil
	isEarlier := func(n *node) bool { return earlier[n] || untitled && n.first < latest.first }
	last := d.within(func(n *node) bool { return n.first >= latest.first && !isEarlier(n) })
	settles := last.claims().verdict() == schemas.Approve && slices.ContainsFunc(latest.all(), func(n *node) bool {
		return mending().MatchString(pending().ReplaceAllString(plain(n.text), ""))
	})
	var mended []map[string]bool
	for _, n := range latest.all() {
		if n.fixed && !n.stillOpen && len(mended) < maxCompared {
			mended = append(mended, stems(n.title))
		}
	}
	for _, f := range d.drafts[:min(len(d.drafts), maxCompared)] {
		own := stems(f.title)
		if isEarlier(f.node) && (settles || slices.ContainsFunc(mended, func(m map[string]bool) bool { return hasShare(m, own, 1) })) {
			f.in.role = closed
		}
	}
	for i, p := range d.parts {
		if settles && isEarlier(p.node) {
			d.parts[i].in.role = closed
		}
	}
}

// within returns the document with only the findings and the parts that pass a test.
func (d *document) within(test func(*node) bool) *document {
	piece := *d
	piece.parts = slices.DeleteFunc(slices.Clone(d.parts), func(p part) bool { return !test(p.node) })
	piece.drafts = slices.DeleteFunc(slices.Clone(d.drafts), func(f *draft) bool { return !test(f.node) })
	return &piece
}
