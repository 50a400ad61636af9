package match

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/match/words"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	briefTerms = 16  // a finding with fewer is about little more than its title says
	shortTitle = 8   // words
	copied     = 950 // a cosine that two authors do not reach on their own
)

// differ reports whether two findings are about different things.
func differ(a, b *profile, e *evidence) bool {
	switch {
	case a.mechanical() && b.mechanical() && e.where == adjacent && a.Reviewer != b.Reviewer:
		return true
	case !e.sameTitle && (hidesRule(a, b) || hidesRule(b, a)):
		return true
	case e.sameTitle:
		return titleReused(a, b, e)
	case e.where.elsewhere() && a.titleNamesOtherCode(b) && b.titleNamesOtherCode(a):
		return true
	case min(len(a.text), len(b.text)) < briefTerms && briefsDiffer(a, b, e):
		return true
	}
	return sameTemplate(a, b, e.where)
}

// hidesRule reports whether a policy's finding would vanish into another complaint about the same code. A rule's
// title mostly names the code that it forbids, which whatever else is said about that line names too.
func hidesRule(rule, other *profile) bool {
	if rule.Kind != schemas.KindPolicy || other.Kind == schemas.KindPolicy {
		return false
	}
	unsaid := lists.Filter(rule.heading, func(w words.Word) bool { return !other.text.has(w.Term) })
	saysLess := 2*len(unsaid) > len(rule.heading)
	onlyCode := !slices.ContainsFunc(rule.heading, func(w words.Word) bool { return !w.Name })
	return other.Kind == schemas.KindTool || saysLess || onlyCode || other.named&^rule.mentioned != 0 || other.Harmful && !rule.Harmful
}

// titleReused reports whether one title was given to two bugs of a sort.
func titleReused(a, b *profile, e *evidence) bool {
	switch {
	case e.where == otherFile || e.where == farApart && e.cosine >= copied:
		return true
	case e.where.elsewhere():
		return otherNames(a, b, e) || otherQuotes(a, b)
	}
	return e.where == adjacent && (otherNames(a, b, e) || !a.hasSubject() && otherQuotes(a, b))
}

// briefsDiffer holds the signs that only a short text can be held to. A long one mentions much in passing.
func briefsDiffer(a, b *profile, e *evidence) bool {
	switch {
	case max(len(a.heading), len(b.heading)) <= shortTitle && a.namesOtherDefect(b) && b.namesOtherDefect(a):
		return true
	case e.where != sameLines && e.subjects == 0 && a.hasSubject() && b.hasSubject():
		return true // one sort of defect, in two things
	}
	return e.where.elsewhere() && (otherNames(a, b, e) || otherQuotes(a, b))
}

func otherNames(a, b *profile, e *evidence) bool { return a.hasNames && b.hasNames && e.names == 0 }

func otherQuotes(a, b *profile) bool { return sameCode(a, b) < codeUnknown }

func (p *profile) namesOtherDefect(q *profile) bool { return p.named != 0 && p.named&q.mentioned == 0 }

func (p *profile) hasSubject() bool {
	return slices.ContainsFunc(p.title, func(e entry) bool { return e.role.subject() })
}

func (p *profile) titleNamesOtherCode(q *profile) bool {
	return slices.ContainsFunc(p.heading, func(w words.Word) bool { return w.Name && !q.mentions(w.Term) })
}

func (p *profile) mentions(term words.Term) bool { return p.text.has(term) || p.code.has(term) }

// sameTemplate reports whether two titles are one sentence with a different thing filled in.
func sameTemplate(a, b *profile, where proximity) bool {
	if len(a.heading) != len(b.heading) {
		return false
	}
	slots, filled := 0, false
	for i, x := range a.heading {
		y := b.heading[i]
		if x.Term == y.Term || x.Defects&y.Defects != 0 {
			continue
		}
		if (x.Name || x.Mark) && (y.Name || y.Mark) {
			filled = filled || where != sameLines || !b.text.has(x.Term) && !a.text.has(y.Term)
			continue
		}
		slots++
		filled = filled || where != sameLines && !b.mentions(x.Term) && !a.mentions(y.Term)
	}
	return filled && slots <= 1
}

// otherComplaint reports whether two titles are one sentence but for a part that each has to itself, as in "The
// error is not wrapped" and "The error is not checked".
func otherComplaint(a, b *profile) bool {
	x, y := a.heading, b.heading
	for len(x) > 0 && len(y) > 0 && x[0].Term == y[0].Term {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1].Term == y[len(y)-1].Term {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	shared := len(a.heading) - len(x)
	return len(y) > 0 && shared >= min(len(x), len(y)) && slices.ContainsFunc(x, func(w words.Word) bool {
		return !b.text.has(w.Term) && w.Defects&b.named == 0
	})
}

// sameTitle ignores letter case, punctuation, inflection and small words.
func sameTitle(a, b *profile) bool {
	if len(a.heading) < 2 {
		return strings.EqualFold(a.Title, b.Title)
	}
	return slices.EqualFunc(a.heading, b.heading, func(x, y words.Word) bool { return x.Term == y.Term })
}
