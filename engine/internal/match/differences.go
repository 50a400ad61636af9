package match

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/match/words"
)

const (
	briefTerms = 16  // a finding with fewer is about little more than its title says
	copied     = 950 // a cosine that two authors do not reach on their own
)

// differ reports whether two findings are about different things.
func differ(a, b *profile, e *evidence) bool {
	brief := min(len(a.text), len(b.text)) < briefTerms
	switch {
	case a.mechanical() && b.mechanical() && e.where == adjacent && a.Reviewer != b.Reviewer:
		return true
	case e.sameTitle:
		return e.where == otherFile || e.where == farApart && e.cosine >= copied || e.where.elsewhere() && otherSubjects(a, b, e, true)
	case brief && a.namesOtherDefect(b) && b.namesOtherDefect(a):
		return true
	case e.where.elsewhere() && otherSubjects(a, b, e, brief):
		return true
	}
	return sameTemplate(a, b, e.where)
}

func (p *profile) namesOtherDefect(q *profile) bool { return p.named != 0 && p.named&q.mentioned == 0 }

// otherSubjects reports whether each finding names or quotes code that the other knows nothing of.
func otherSubjects(a, b *profile, e *evidence, brief bool) bool {
	if brief && (a.hasNames && b.hasNames && e.names == 0 || sameCode(a, b) < codeUnknown) {
		return true
	}
	return a.titleNamesOtherCode(b) && b.titleNamesOtherCode(a)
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

// sameTitle ignores letter case, punctuation, inflection and small words.
func sameTitle(a, b *profile) bool {
	if len(a.heading) < 2 {
		return strings.EqualFold(a.Title, b.Title)
	}
	return slices.EqualFunc(a.heading, b.heading, func(x, y words.Word) bool { return x.Term == y.Term })
}
