package markdown

import (
	"cmp"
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
	partlyCleared       bool // it says of one file or one aspect, at least, that it has no serious finding
	cleared             bool // it says so of the whole change
	noneSerious         bool // and names a serious severity in saying so
	rated               bool // it weighs its findings, or a document beside it does
	foreign             bool // its sentences cannot be judged
	settled             bool // it lists findings that are fixed
}

type statedCount struct {
	count
	at *node
}

func (d *document) claims() *claims {
	c := &claims{foreign: d.foreign}
	parts := slices.Clone(d.parts)
	for _, f := range d.drafts {
		for _, n := range f.all()[1:] {
			if n.trailing || n.depth == 0 && (n.field == verdictField && f.in.role != closed || n.closing) {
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
		if c.failure == nil && (p.in.role != note || p.in.note == "limitation" || p.depth == 0) && (unread().MatchString(text) && !workaround().MatchString(text) || p.depth == 0 && p.style != headed && outage().MatchString(opening(p.text))) {
			c.failure = p.node
		}
	}
	return c
}

func (c *claims) readVerdict(p part, text string) {
	if p.in.role == coverage || isTally(p.node) && p.field != verdictField {
		return
	}
	said := p.statedVerdict()
	_, later, named := strings.Cut(text, ". verdict: ")
	switch unticked := strings.HasPrefix(text, "[ ]"); {
	case p.quoted || unticked || p.section.exact:
	case refusal().MatchString(aboutNothing().ReplaceAllString(text, "")) && !saysNone(p.text), named && answerOf(later) == schemas.RequestChanges:
		said = schemas.RequestChanges
	case said == "" && p.depth == 0 && p.in.role != note && p.in.role != topic && accepts(text):
		said = schemas.Approve
	}
	if said == schemas.RequestChanges && c.objection == nil {
		c.objection = p.node
	} else if said == schemas.Approve && !p.quoted {
		c.approval = p.node
	}
}

// statedVerdict returns the verdict of a part that stands where one is expected, or that is nothing else.
func (p part) statedVerdict() string {
	_, afterColon, _ := strings.Cut(opening(p.text), ":")
	ofTheWhole := p.in.role != note && p.in.role != topic
	switch {
	case p.field == verdictField && (p.value != "" || sign.MatchString(p.text)) && answerOf(p.value) == "" && !strings.ContainsAny(strings.TrimSuffix(p.text, p.value), ":?=|"):
		return verdictOf(p.text, true) // "**Approved.** It is a small change."
	case (p.field == verdictField || p.name == "recommendation") && p.value != "":
		return answerOf(p.value)
	case p.field == statusField && p.depth <= 1 && ofTheWhole:
		return cmp.Or(verdictOf(p.value, true), objectionIn(p.value))
	case p.opensVerdict() && answerOf(p.text) != "":
		return answerOf(p.text)
	case p.kind == row, verdictOf(p.text, true) == schemas.RequestChanges && none().MatchString(plain(afterColon)) && !strings.Contains(plain(afterColon), " "):
		return "" // "Changes required: none"
	case (p.in.role == verdict || p.kind == heading) && p.field == noField && verdictOf(p.text, true) == "":
		return verdictOf(afterColon, true)
	case p.in.role == verdict || p.depth == 0 && (ofTheWhole || p.closing && p.bold) && !p.section.known():
		return verdictOf(p.text, true)
	}
	return ""
}

func (p part) opensVerdict() bool {
	return p.in.role == verdict && p.in.title.field == verdictField && len(p.in.title.children) > 0 && p.in.title.children[0] == p.node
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
			c.sayAbsent(p, nameOf(n.word).rating())
		}
	}
}

// readNone reads "None." under a title, "Critical: none" and "I found no issues."
func (c *claims) readNone(p part, text string) {
	startsWithNone := saysNone(p.text) && (p.in.role == findings || strings.Contains(text, "no ") || strings.Contains(text, "zero ") || strings.HasPrefix(text, "nothing blocking"))
	valueIsNone := p.field != noField && p.field <= verdictField && strings.Contains(plain(p.value), "no ") && saysNone(p.value)
	switch sentence := foundNone().FindString(text); {
	case slices.Contains([]role{topic, note, coverage, risks}, p.in.role):
	case p.led && saysNone(p.title+" "+p.rest) && !saysNone(p.text):
		c.sayAbsent(p, p.rating)
	case startsWithNone || valueIsNone || p.kind == row && saysNone(p.title):
		c.sayAbsentOf(p, firstClause(strings.ReplaceAll(text, ",", "")))
	case sentence != "" && !reservation().MatchString(text):
		c.sayAbsentOf(p, sentence)
	case p.section.exact && p.section.role == findings && len(p.children) == 0 && strings.Contains(text, "none"):
		c.sayAbsent(p, p.section.rating)
	}
}

// sayAbsentOf reads a clause such as "no blocking issues", or "no style issues", which says nothing of other kinds.
func (c *claims) sayAbsentOf(p part, clause string) {
	n := nameOf(clause)
	ofOneKind := n.has(func(t term) bool { return t.role == topic }) && !n.has(func(t term) bool { return among(t.phrase, "correctness|logic|bugs|regressions") })
	if ofOneKind && p.in.rating.severity == "" {
		c.saysNone, c.partlyCleared = true, true
		return
	}
	c.sayAbsent(p, cmp.Or(p.in.rating, n.rating()))
}

// sayAbsent notes that there is no finding of a rating. "No critical issues" alone leaves room for important ones.
func (c *claims) sayAbsent(p part, r rating) {
	named := r.serious() && (r.lowest != schemas.Critical || !among(r.word, "critical|p0"))
	c.saysNone = true
	if !named && r.severity != "" {
		c.rated = c.rated || among(r.word, middleWords)
		return
	}
	if c.partlyCleared, c.rated = true, c.rated || named; !p.in.isOneSubject() {
		c.cleared, c.noneSerious = true, c.noneSerious || named
	}
}

// isOneSubject reports whether the title is that of a file or an aspect, and not of the whole review.
func (s scope) isOneSubject() bool {
	if len(s.places) > 0 || s.title == nil || s.role != other {
		return len(s.places) > 0
	}
	return s.title.level != 1 && !nameOf(s.title.text).has(func(t term) bool { return among(t.phrase, "review|results|result") })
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
	problem := reading.Problemf(c.failure.first, "the reviewer says that it failed, or did not read the change: %s", reading.Quote(c.failure.text))
	problem.LostFinding = len(review.Findings) > 0 // with none, it is an outage
	return []schemas.Problem{problem}
}

// countSerious leaves out what is withdrawn, since that stops no merge and so explains no sign of trouble.
func countSerious(findings []schemas.Finding) int {
	return len(slices.DeleteFunc(slices.Clone(findings), func(f schemas.Finding) bool { return !serious(f.Severity) || f.Withdrawn }))
}

// middleWords show that a reviewer has a scale, with room above them.
const middleWords = "medium|med|moderate|low|warning|p2|p3|p4"

func (c *claims) proof(kept []*draft) proof {
	switch {
	case c.approval != nil && c.objection == nil:
		return approved
	case c.cleared:
		return cleared
	case !c.foreign && (c.rated || slices.ContainsFunc(kept, func(f *draft) bool { return among(f.finding.OriginalSeverity, middleWords) })):
		return graded
	case len(kept) > 0 && !isChatter(kept, c):
		return nitsOnly
	}
	return unproven
}
