package markdown

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/reviewctl/reviewctl/schemas"
)

type role int

const (
	other role = iota
	findings
	summary
	note
	coverage
	verdict
	appendix
)

// section is what a heading announces.
type section struct {
	role     role
	severity schemas.Severity // of findings, if the heading states one
	lowest   schemas.Severity // differs from severity under a heading such as "Critical and important"
	word     string           // the heading's word for the severity
	note     string
}

var (
	parenthesis = regexp.MustCompile(`\([^()]*\)|<[^<>]*>`)
	noneLead    = regexp.MustCompile(`(?i)^(?:none|nothing|n/a|no (?:[\w-]+,? ){0,4}(?:issues?|findings?|problems?|concerns?|suggestions?|blockers?|bugs?))` +
		`(?: (?:at this (?:level|severity|time)|(?:in|for) th(?:is|e) (?:change|diff|patch|pr|round|review|category)|to (?:report|raise|flag|note)|` +
		`was|were|found|identified|noted|detected|observed|remains?|remaining|new|critical|important|blocking|here|this round))*` +
		`\s*(?:$|[.!;:(—–]|- )`)
	reservation = regexp.MustCompile(`(?i)\b(?:except|apart from|aside from|other than|besides|however|but)\b`)
)

// words returns the lower-case words of a heading, without its number and its asides.
func words(s string) []string {
	list := strings.FieldsFunc(strings.ToLower(parenthesis.ReplaceAllString(s, " ")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return slices.DeleteFunc(list, startsWithDigit)
}

func among(word, list string) bool {
	for each := range strings.SplitSeq(list, "|") {
		if each == word {
			return true
		}
	}
	return false
}

// severityOf knows the words of ParseSeverity, their plurals, and a few that only headings use.
func severityOf(word string) (schemas.Severity, bool) {
	word = strings.ToLower(word)
	switch {
	case among(word, "blocking|must"):
		return schemas.Critical, true
	case word == "should":
		return schemas.Important, true
	case among(word, "nitpick|nitpicks|optional"):
		return schemas.Suggestion, true
	case among(word, "note|notes|info"):
		return "", false
	}
	return schemas.ParseSeverity(strings.TrimSuffix(word, "s"))
}

const (
	nouns   = "issues|issue|findings|finding|problems|bugs|defects|concerns|comments|items"
	fillers = nouns + "|severity|priority|risk|and|or|fix|fixes|found|new|remaining|other|open|improvements|before|merge|merging"
)

// severitySection recognises a heading made only of severities and words such as "issues".
func severitySection(list []string) (section, bool) {
	s := section{role: findings}
	for i, word := range list {
		severity, ok := severityOf(word)
		if !ok && word != "non" && !among(word, fillers) {
			return s, false
		}
		if ok && i > 0 && list[i-1] == "non" {
			severity, word = schemas.Suggestion, "suggestion"
		}
		if ok && severity.Rank() > s.severity.Rank() {
			s.severity, s.word = severity, word
		}
		if ok && (s.lowest == "" || severity.Rank() < s.lowest.Rank()) {
			s.lowest = severity
		}
	}
	return s, s.severity != ""
}

func namedSection(name string) (section, bool) {
	switch {
	case among(name, "findings|issues|issues found|consolidated findings|review findings|detailed findings|new findings|problems|bugs|review comments|full review comments"):
		return section{role: findings}, true
	case among(name, "executive summary|summary|overview|review summary|overall assessment"):
		return section{role: summary}, true
	case among(name, "coverage summary|coverage|file coverage|files reviewed"):
		return section{role: coverage}, true
	case among(name, "verdict|final verdict|conclusion"):
		return section{role: verdict}, true
	}
	for _, n := range [...]struct{ section, names string }{
		{"concern", "design observations|design concerns|concerns|observations"},
		{"strength", "strengths|design strengths|positives"},
		{"testing", "testing assessment|testing|tests|test coverage|testing gaps|untested scenarios"},
		{"documentation", "documentation assessment|documentation|docs"},
		{"commits", "commit structure|commits|commit messages"},
		{"limitation", "acknowledged limitations|limitations|known limitations"},
		{"feedback", "unresolved feedback|feedback"},
		{"context", "context|notes|declined in prior rounds"},
	} {
		if among(name, n.names) {
			return section{role: note, note: n.section}, true
		}
	}
	return section{}, false
}

func exactSection(list []string) (section, bool) {
	if s, ok := namedSection(strings.Join(list, " ")); ok {
		return s, true
	}
	return severitySection(list)
}

// headingSection recognises a real heading, which may say more than a section's name.
func headingSection(text string) (section, bool) {
	list := words(text)
	if s, ok := exactSection(list); ok {
		return s, true
	}
	if len(list) > 0 && list[0] == "appendix" {
		return section{role: appendix}, true
	}
	// "Critical issues in the parser", "Critical security issues"
	if noun := slices.IndexFunc(list, func(w string) bool { return among(w, "issues|findings|problems|bugs") }); noun == 1 || noun == 2 {
		if !label.MatchString(text) || startsWithDigit(text) {
			return severitySection(list[:1])
		}
	}
	return section{}, false
}

// titleSection recognises a line that is only a section's name, as in "**Critical Issues**" or "Findings:".
func titleSection(line string) (section, bool) {
	if len(line) > 80 || strings.ContainsAny(line, "`|\n") || strings.HasSuffix(line, ".") || label.MatchString(line) && !startsWithDigit(line) {
		return section{}, false
	}
	if _, after, found := strings.Cut(line, ":"); found && strings.Trim(after, "*_ ") != "" {
		return section{}, false
	}
	if first := strings.TrimLeft(line, "*_"); first == "" || first[0] == '(' || unicode.IsLower(rune(first[0])) && first[0] < 0x80 {
		return section{}, false
	}
	return exactSection(words(line))
}

// saysNone reports whether a text states that there is nothing to report, with no "but".
func saysNone(text string) bool {
	text = strings.NewReplacer("*", "", "_", "", "\n", " ").Replace(text)
	text = strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '.' })
	return noneLead.MatchString(text) && !reservation.MatchString(text)
}
