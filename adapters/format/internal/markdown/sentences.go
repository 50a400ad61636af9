package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reviewctl/reviewctl/schemas"
)

var plainness = strings.NewReplacer("*", "", "_", " ", "\n", " ", "’", "'", "\ufe0f", "")

// plain returns a text in lower case, without emphasis, and with the contents of code spans hidden.
func plain(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(plainness.Replace(maskCode(text[:min(len(text), maxHead)])))), " ")
}

// saysNone reports whether a text starts by stating that there is nothing to report, with no "but".
func saysNone(text string) bool {
	start := strings.TrimLeftFunc(plain(opening(text)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if among(text, "-|–|—") {
		return true
	}
	m := none().FindStringSubmatch(start)
	return m != nil && !preposition().MatchString(m[1]) && !reservation().MatchString(plain(text))
}

// praises reports whether a text tells of something that is right, and of nothing wrong.
func praises(text string) bool {
	text = plain(text)
	return praise().MatchString(text) && !denial().MatchString(text) && !reservation().MatchString(text)
}

// accepts reports whether a plain text has a sentence that accepts the change as it is.
func accepts(text string) bool {
	return raises(acceptance(), text) && !reservation().MatchString(text) && !conditional().MatchString(text)
}

// verdictOf returns the verdict that a text starts with. With alone set, no other word may follow in its clause.
func verdictOf(text string, alone bool) string {
	text = strings.TrimSpace(strings.TrimPrefix(strings.ToLower(opening(text)), "[x]"))
	if strings.HasPrefix(text, "[ ]") {
		return ""
	}
	first, _, _ := strings.Cut(strings.NewReplacer(". ", "\n", ":", "\n", "—", "\n", "–", "\n", " - ", "\n", ",", "\n", "(", "\n", ";", "\n", "!", "\n", "** ", "\n").Replace(text), "\n")
	n := nameOf(first)
	at := slices.IndexFunc(n.terms, func(t term) bool { return t.verdict != "" || t.phrase == "" || t.open || t.phrase == "no" })
	switch approves := at >= 0 && at <= 1 && n.terms[at].verdict == schemas.Approve; {
	case approves && (condition().MatchString(maskCode(text)) || proviso().MatchString(text) && !routine().MatchString(text) || strings.ContainsAny(first, "/|") && n.has(func(t term) bool { return t.verdict == schemas.RequestChanges })):
		return schemas.RequestChanges
	case approves && strings.Contains(first, "?"), approves && alone && reservation().MatchString(strings.SplitN(text, ". ", 2)[0]):
		return ""
	case at < 0 || alone && (at > 1 || len(n.terms) > at+1 && !among(n.terms[at+1].phrase, "with|to|for|with fixes")):
		return ""
	case n.terms[at].verdict == schemas.Approve && n.has(func(t term) bool { return among(t.phrase, "with fixes|after fixes|required changes") }):
		return schemas.RequestChanges
	}
	return n.terms[at].verdict
}

var (
	yes = regexp.MustCompile(`^\W*(?:yes|true|go)\b|^\W*(?:merge|proceed)\W*$`)
	no  = regexp.MustCompile(`^\W*(?:no|false)\s*(?:$|[^\w\s]|until|not)|^\W*[❌⛔🛑🚫🔴]`)
)

// answerOf reads the value of a verdict, which may answer a question such as "Ready to merge?".
func answerOf(value string) string {
	switch text := plain(opening(value)); {
	case verdictOf(value, false) != "":
		return verdictOf(value, false)
	case no.MatchString(text):
		return schemas.RequestChanges
	case yes.MatchString(text):
		return schemas.Approve
	}
	return objectionIn(value)
}

// objectionIn reads a verdict by its start, since writers coin their own, such as "Needs another pass".
func objectionIn(value string) string {
	if objection().MatchString(aboutNothing().ReplaceAllString(plain(opening(value)), "")) {
		return schemas.RequestChanges
	}
	return ""
}

// count is a number of findings that a text states.
type count struct {
	number int
	word   string // their severity, or "" for findings of any
}

func countsIn(text string) []count {
	var counts []count
	for _, sentence := range stop().Split(text, -1) {
		// Neighbouring counts share the comma between them.
		spaced := doubled.Replace(sentence)
		for _, m := range countAfter().FindAllStringSubmatchIndex(spaced, -1) {
			if number, _ := strconv.Atoi(spaced[m[4]:m[5]]); number == 0 || !isBygone(spaced, m) {
				counts = append(counts, count{number, nameOf(spaced[m[2]:m[3]]).rating().word})
			}
		}
		for _, m := range countBefore().FindAllStringSubmatchIndex(sentence, -1) {
			whole, number, word := sentence[m[0]:m[1]], numberOf(sentence[m[2]:m[3]]), sentence[max(m[4], 0):max(m[5], 0)]
			vague := sentence[m[2]] == 'a' && !strings.Contains(whole, "block") && len(strings.Fields(whole)) < 3 // "a high"
			if number == 0 || !isBygone(sentence, m) && !vague && (word != "" || reporting().MatchString(sentence)) {
				counts = append(counts, count{number, nameOf(word).rating().word})
			}
		}
	}
	return counts
}

var doubled = strings.NewReplacer(",", ",,", "|", "||", "·", "··", "/", "//")

// numberOf reads a numeral. A word such as "several" is at least one.
func numberOf(numeral string) int {
	if number, err := strconv.Atoi(numeral); err == nil {
		return number
	}
	return max(slices.Index(strings.Fields("one two three four five six seven eight nine ten"), numeral)+1, 1)
}

// raises reports whether a plain text has a match that its sentence neither denies nor puts in the past.
func raises(pattern *regexp.Regexp, text string) bool {
	return pattern.MatchString(text) && slices.ContainsFunc(stop().Split(text, -1), func(sentence string) bool {
		return slices.ContainsFunc(pattern.FindAllStringIndex(sentence, 4), func(m []int) bool { return !isBygone(sentence, m) })
	})
}

// doesHarm reports whether a plain text tells of a mishap, or draws an ill effect as a consequence.
func doesHarm(text string) bool {
	text = strings.ReplaceAll(text, "when ", "if ") // what is only supposed does no harm
	clauses := consequence().Split(text, 2)
	return raises(mishap(), text) || len(clauses) == 2 && raises(illEffect(), clauses[1])
}

// isBygone judges a match by the words around it. A clause that draws a consequence, as in "is not escaped, so it
// allows injection", is not governed by those before it.
func isBygone(sentence string, match []int) bool {
	before := sentence[:match[0]]
	for _, m := range consequence().FindAllStringIndex(before+" ", -1) {
		before = sentence[min(m[1], match[0]):match[0]]
	}
	return deniedBefore().MatchString(pending().ReplaceAllString(before, "")) || settledAfter().MatchString(pending().ReplaceAllString(sentence[match[1]:], ""))
}
