package markdown

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/schemas"
)

// section is what a title announces.
type section struct {
	role   role
	note   string
	rating rating
	exact  bool // every word of the title is known, so that it is no finding's title
}

func (s section) known() bool { return s.role != other }

var (
	parenthesis = regexp.MustCompile(`\([^()]*\)|\[[^\[\]]*\]`)
	numbering   = regexp.MustCompile(`^\W*(?:[A-Z]|[IVX]+)[.)] |^\W*(?i:part|step|section|phase|round|tier|group) \w{1,2}\b`)
	fieldName   = regexp.MustCompile(`^(?:\p{So}\x{fe0f}? ?)?[*_]{0,2}([A-Za-z][A-Za-z /_-]{0,30}?(?:\(s\))?)(?: ?\([^()]{0,80}\))?(?:[*_]{0,2} ?[:?=][*_]{0,2}|\.[*_]{2}|[*_]{2} [—–-]|[*_]{0,2}(?:\n|$))\s*`)
)

// sectionOf reads a title. One that says more than a section's name counts by its nouns, and by a severity at its
// start, in brackets, or before such a noun.
func sectionOf(title string) section {
	if last := strings.LastIndex(title, ". "); last > 0 && leadsIn(title) && saysNone(title[:last]) {
		title = title[last+2:] // "No blockers. Two small things:"
	}
	if title = maskCode(opening(title)); allMended().MatchString(plain(title)) {
		return section{role: closed}
	}
	n := nameOf(numbering.ReplaceAllString(parenthesis.ReplaceAllString(title, " "), ""))
	if n.words == 0 && strings.HasPrefix(title, "[") && !strings.Contains(title, "](") && !strings.Contains(title, "[!") { // "[Critical issues]"
		n = nameOf(title[:strings.IndexByte(title, ']')+1])
	}
	s := section{exact: n.pure(), rating: n.rating()}
	for _, t := range n.terms {
		if t.role > s.role && (t.role != closed || !n.isOpen() && n.isClosedTitle()) && (s.exact || t.field == noField || t.role != findings || n.words > 2 && leadsIn(title)) {
			s.role, s.note = t.role, t.note
		}
	}
	if !s.exact {
		s = s.loosened(n, title)
	}
	s = s.withAsides(title)
	ratesNotes := s.rating.weight > hint && (s.note != "context" || !s.rating.serious()) // "Minor notes", and not "Important notes"
	switch {
	case s.rating.severity != "" && s.role < findings && s.note != "strength" && (s.role != note || ratesNotes):
		s.role = findings
	case s.role == other && s.exact && n.isOpen():
		s.role = risks
	}
	if s.role == note || s.rating.word == "note" {
		s.rating = rating{}
	}
	s.exact = s.exact && s.known()
	return s
}

// withAsides reads what a title has in brackets, such as "(must fix)" or "(resolved)".
func (s section) withAsides(title string) section {
	for _, aside := range parenthesis.FindAllString(title, 3) {
		if a := nameOf(aside); isLabel(a) && (s.exact || s.role >= risks || leadsIn(title) || s.rating.severity != "") && (s.rating.weight <= hint || a.rating().weight == advice && a.rating().serious()) {
			s.rating = s.rating.with(a.rating())
		} else if a.isFixed() {
			s.role = closed
		}
	}
	return s
}

// isClosedTitle tells "Issues fixed" from "Issues to be fixed".
func (n name) isClosedTitle() bool {
	ofReview := n.pure() || n.has(func(t term) bool {
		return t.role == findings || t.field == severityField || among(t.phrase, "previous|previously|prior|earlier|already|items|review|in|by|since|during|false positives|ruled out")
	})
	return ofReview && !n.has(func(t term) bool { return among(t.phrase, "be|must|should|new|and") })
}

func (s section) loosened(n name, title string) section {
	if n.words > 7 && !leadsIn(title) || len(n.terms) == 0 || leadsIn(title) && s.role == findings && isBygone(plain(title), []int{len(plain(title)), len(plain(title))}) {
		return section{}
	}
	first := slices.IndexFunc(n.terms, func(t term) bool { return t.severity != "" && t.weight > common })
	graded := n.has(func(t term) bool {
		return t.field == severityField || among(t.phrase, "things|points|items|notes|observations")
	}) || n.words == 2 && n.terms[0].phrase == "minor" && strings.HasSuffix(plain(title), "s")
	switch {
	case leadsIn(title) && s.role != findings && s.role != risks && n.words > 4 && (!graded || first < 0) && s.rating.word != "suggestion" && s.rating.word != "nit":
		return section{}
	case s.rating.serious() && leadsIn(title) && waived().MatchString(plain(title)):
		s.rating = nameOf("non blocking").rating()
	case first >= 0 && (s.role == findings || s.role == risks || graded && (first <= 1 || leadsIn(title)) || among(n.terms[first].phrase, "suggestion|nit|nitpick|blocker|nice to have|non blocking|optional|must fix")):
	case n.terms[0].weight == hint && n.words < len(n.terms) && (n.unknown <= 2 || s.role == findings || s.role == risks): // a sign
		s.rating = nameOf(n.terms[0].phrase).rating()
	default:
		s.rating = rating{}
	}
	return s
}

func isLowerCase(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "*_"))
	return unicode.IsLower(first)
}

// leadsIn reports whether a text ends in a colon.
func leadsIn(text string) bool {
	return strings.HasSuffix(strings.TrimRight(text, "*_ "), ":")
}

// isTitleLine reports whether a paragraph has the form of a title.
func isTitleLine(text string) bool {
	inner := strings.Trim(text, "*_ ")
	if inner == "" || len(text) > 100 || strings.ContainsAny(text, "`\n") || strings.HasSuffix(inner, ".") || inner[0] == '(' {
		return false
	}
	_, after, _ := strings.Cut(inner, ":")
	return after == "" && (!isLowerCase(inner) || leadsIn(inner))
}

// parseField reads a line such as "**Severity:** high". The value may be empty.
func parseField(text string) (f field, name, value string) {
	m := fieldName.FindStringSubmatch(opening(text))
	if m == nil {
		return noField, "", ""
	}
	name = strings.ToLower(m[1])
	if value = strings.TrimSpace(text[len(m[0]):]); ratesTheWhole(name, value) {
		return detailField, "overall risk", value
	}
	if f = nameOf(name).field(); f == noField || f == idField && name != "id" {
		return noField, "", ""
	}
	return f, name, value
}

// ratesTheWhole reports whether a line such as "Regression risk: high" rates the change, and not a finding.
func ratesTheWhole(name, value string) bool {
	measure := strings.HasSuffix(name, "complexity") || strings.HasSuffix(name, " risk") || strings.HasPrefix(name, "risk if ")
	return measure && nameOf(name).field() == noField && nameOf(value).words == 1 && isLabel(nameOf(value))
}

// letterRating is what the letter of an id such as C1 says.
func letterRating(id string) rating {
	severity := map[string]schemas.Severity{"C": schemas.Critical, "I": schemas.Important, "H": schemas.Important, "S": schemas.Suggestion}[letterOf(id)]
	return rating{severity: severity, lowest: severity}
}

func letterOf(id string) string { return strings.TrimRight(id, "-0123456789") }
