package markdown

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// claims are what a text says about the review as a whole.
type claims struct {
	approval, objection *node
	failure             *node // says that the code was not read
	counts              []statedCount
	saysNone            bool // of some severity
	cleared             bool // it says that it has no serious finding
	noneSerious         bool // and does so by naming a serious severity
	settled             bool // it lists findings that are fixed
}

type statedCount struct {
	count
	at *node
}

func (d *document) claims() *claims {
	c := &claims{}
	parts := slices.Clone(d.parts)
	for _, f := range d.drafts {
		for _, n := range f.all()[1:] {
			if n.trailing || n.field == verdictField && n.depth == 0 || n.depth == 0 && n.last == d.blocks[len(d.blocks)-1].last {
				parts = append(parts, part{n, scope{section: section{role: note}}})
			}
		}
	}
	for _, p := range parts {
		if p.kind == code || p.in.role == closed {
			continue
		}
		text := plain(p.text)
		c.readVerdict(p, text)
		c.readCounts(p, text)
		if !p.quoted {
			c.readNone(p, text)
		}
		if c.failure == nil && (p.in.role != note || p.in.note == "limitation" || p.depth == 0) && (unread.MatchString(text) && !workaround.MatchString(text) || p.depth == 0 && p.style != headed && outage.MatchString(opening(p.text))) {
			c.failure = p.node
		}
	}
	return c
}

func (c *claims) readVerdict(p part, text string) {
	said := ""
	opensVerdict := p.in.role == verdict && len(p.in.title.children) > 0 && p.in.title.children[0] == p.node
	_, afterColon, _ := strings.Cut(opening(p.text), ":")
	switch {
	case p.field == verdictField && p.value != "", p.name == "recommendation" && p.value != "":
		said = answerOf(p.value)
	case p.field == statusField && p.depth <= 1 && p.in.role != note && p.in.role != topic:
		said = verdictOf(p.value, true)
	case opensVerdict && p.in.title.field == verdictField && answerOf(p.text) != "":
		said = answerOf(p.text)
	case p.kind == row:
	case (p.in.role == verdict || p.kind == heading) && p.field == noField && verdictOf(p.text, true) == "":
		said = verdictOf(afterColon, true)
	case p.in.role == verdict || p.depth == 0 && p.in.role != note && p.in.role != coverage && p.in.role != topic && !p.section.known():
		said = verdictOf(p.text, true)
	}
	if !p.quoted && p.in.role != coverage && refusal.MatchString(text) && !saysNone(p.text) && !strings.HasPrefix(text, "[ ]") && !p.section.exact {
		said = schemas.RequestChanges
	}
	if said == schemas.RequestChanges && c.objection == nil && (p.field != noField || !saysNone(afterColon) || strings.Contains(text, "no ")) {
		c.objection = p.node
	} else if said == schemas.Approve && !p.quoted {
		c.approval = p.node
	}
}

func (c *claims) readCounts(p part, text string) {
	if p.field == countField && p.in.rating.severity != "" {
		text = p.in.rating.word + ": " + plain(p.value)
	}
	if p.kind == row || p.in.role == coverage || p.in.role == note && p.in.note != "" {
		return
	}
	for _, n := range countsIn(text) {
		if n.number > 0 {
			c.counts = append(c.counts, statedCount{n, p.node})
		} else if !p.quoted && p.in.role != topic {
			c.sayAbsent(nameOf(n.word).rating())
		}
	}
}

// readNone reads "None." under a title, "Critical: none" and "I found no issues."
func (c *claims) readNone(p part, text string) {
	about := p.in.rating
	switch sentence := foundNone.FindString(text); {
	case p.in.role == topic || p.in.role == note || p.in.role == coverage || p.in.role == risks:
	case p.led && saysNone(p.title+" "+p.rest) && !saysNone(p.text):
		c.sayAbsent(p.rating)
	case saysNone(p.text) && (p.in.role == findings || strings.Contains(text, "no ") || strings.Contains(text, "zero ")), p.kind == row && saysNone(p.title), p.field != noField && p.field <= verdictField && strings.HasPrefix(plain(p.value), "no ") && saysNone(p.value):
		if about.severity == "" {
			about = nameOf(firstClause(strings.ReplaceAll(text, ",", ""))).rating()
		}
		c.sayAbsent(about)
	case sentence != "" && !reservation.MatchString(text):
		c.sayAbsent(nameOf(sentence).rating())
	case p.section.exact && p.section.role == findings && len(p.children) == 0 && strings.Contains(text, "none"):
		c.sayAbsent(p.section.rating)
	}
}

// sayAbsent notes that there is no finding of a rating. "No critical issues" alone leaves room for important ones.
func (c *claims) sayAbsent(r rating) {
	c.saysNone = true
	c.noneSerious = c.noneSerious || r.serious() && (r.lowest != schemas.Critical || !among(r.word, "critical|p0"))
	c.cleared = c.cleared || c.noneSerious || r.severity == ""
}

func (c *claims) verdict() string {
	switch {
	case c.objection != nil:
		return schemas.RequestChanges
	case c.approval != nil:
		return schemas.Approve
	}
	return ""
}

// unread returns the problem of a review that says that it did not see the code, and has no blocker to show that it did.
func (c *claims) unread(review schemas.Review) []schemas.Problem {
	if c.failure == nil || countSerious(review.Findings) > 0 {
		return nil
	}
	return []schemas.Problem{reading.Lostf(c.failure.first, "the reviewer says that it failed, or did not read the change: %s", reading.Quote(c.failure.text))}
}

func countSerious(findings []schemas.Finding) int {
	return len(slices.DeleteFunc(slices.Clone(findings), func(f schemas.Finding) bool { return !serious(f.Severity) }))
}

func (c *claims) proof(kept []*draft) proof {
	switch {
	case c.approval != nil && c.objection == nil:
		return approved
	case c.cleared:
		return cleared
	case slices.ContainsFunc(kept, func(f *draft) bool {
		return among(f.finding.OriginalSeverity, "medium|med|moderate|low|warning|p2|p3|p4")
	}):
		return graded
	}
	return unproven
}
