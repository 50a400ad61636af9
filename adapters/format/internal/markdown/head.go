package markdown

import (
	"regexp"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// head is the line that opens a finding, such as
//
//	I1. **Title** — `a.go:10-20, 30` (important, gap) [Codex]
type head struct {
	id        string
	title     string
	rest      string // prose after the title
	bold      bool
	lettered  schemas.Severity // what the letter of its label says
	word      string           // the severity that it states
	led       bool             // it states the severity first, as in "[P1] Title"
	facts     schemas.Facts
	locations []schemas.Location
	credits   []string
}

const severityWords = `critical|blocker|important|high|major|medium|low|minor|nit|suggestion|p[0-3]`

var (
	label           = regexp.MustCompile(`^(\*\*|__)?(?:(?:Finding|Issue) #?)?\[?([CIS]-?\d{1,4}|\d{1,4})(?:(?:[.:)\]]| [—–-])(\*\*|__)?|(\*\*|__)[.:]?)\s+(?:[—–-] )?`)
	severityLead    = regexp.MustCompile(`(?i)^[^\w\[*` + "`" + `(|"']{0,8}(\*\*|__)?(?:\[(` + severityWords + `)\]:?|(` + severityWords + `)(?: issue| bug| severity)?(\*\*|__)?(?::| [—–-]))(\*\*|__)?\s+(?:[—–-] )?`)
	tag             = regexp.MustCompile("(?:^|\\s)(\\*\\*|[*_`]|)\\(([^()`]{2,80})\\)")
	credit          = regexp.MustCompile("(?:^|\\s)(`?)\\[([^\\[\\]`]{2,300})\\]")
	unknownSeverity = regexp.MustCompile(`^[A-Za-z]+, *(?:regression|gap|enhancement|pre-existing)$`)
	hedgedSeverity  = regexp.MustCompile(`(?i)\(((?:` + severityWords + `|error|warning)(?: ?/ ?\w+)+ \([^()]{1,80}\))\)`)
	dash            = regexp.MustCompile(`\s+(?:[—–]|--?)\s+`)
	continuation    = regexp.MustCompile("^(?:[*_`]?\\(|[—–\\[]|`[^`]+`(?:$|,| [(\\[]))")
)

// maxHead bounds the text that is searched for a title, tags and places.
const maxHead = 8192

func parseHead(text string, consolidated bool) head {
	line, below := headLine(text)
	var h head
	line = h.cutLead(line)
	line = h.cutTags(line)
	if consolidated {
		line = h.cutCredits(line)
	}
	h.split(line)
	if strings.HasPrefix(h.title, "~~") && strings.HasSuffix(h.title, "~~") {
		h.title, h.facts.Withdrawn = strings.Trim(h.title, "~* "), true
	}
	h.rest = strings.TrimSpace(h.rest + "\n" + below)
	return h
}

// headLine joins the lines of a head that was wrapped.
func headLine(text string) (line, below string) {
	line, below, _ = strings.Cut(text, "\n")
	for below != "" && len(line) < maxHead {
		open := strings.Count(maskCode(line), "**")%2 == 1 || strings.HasSuffix(line, "—") || strings.HasSuffix(line, "`,")
		if !open && !continuation.MatchString(below) {
			break
		}
		var next string
		next, below, _ = strings.Cut(below, "\n")
		line += " " + next
	}
	if len(line) > maxHead {
		cut := len(strings.ToValidUTF8(line[:maxHead], ""))
		line, below = line[:cut], line[cut:]+"\n"+below
	}
	return line, below
}

// cutLead takes off the label and a leading severity. Bold that opens before them and stays open is kept.
func (h *head) cutLead(line string) string {
	reopen := func(opened, closed string) string {
		if closed != "" {
			return ""
		}
		return opened
	}
	if m := label.FindStringSubmatch(line); m != nil {
		h.id, h.bold = m[2], m[1] != ""
		h.lettered = map[byte]schemas.Severity{'C': schemas.Critical, 'I': schemas.Important, 'S': schemas.Suggestion}[h.id[0]]
		line = reopen(m[1], m[3]+m[4]) + line[len(m[0]):]
	}
	if m := severityLead.FindStringSubmatch(line); m != nil {
		h.word, h.led = strings.ToLower(m[2]+m[3]), true
		line = reopen(m[1], m[4]+m[5]) + line[len(m[0]):]
	}
	return line
}

// maskCode hides what stands inside code spans, and keeps every offset.
func maskCode(s string) string {
	masked := []byte(s)
	for i := 0; i < len(s); {
		ticks := len(s[i:]) - len(strings.TrimLeft(s[i:], "`"))
		if ticks == 0 {
			i++
			continue
		}
		length := strings.Index(s[i+ticks:], s[i:i+ticks])
		i += ticks
		if length >= 0 {
			copy(masked[i:], strings.Repeat("x", length))
			i += length + ticks
		}
	}
	return string(masked)
}

// cutAll removes each match that take accepts, unless it is part of a code span. A match's first group is the
// emphasis that opens before it, and its second is the content.
func cutAll(line string, matches [][]int, take func(content string, end int) bool) string {
	masked := maskCode(line)
	var b strings.Builder
	from := 0
	for _, m := range matches {
		emphasis := line[m[2]:m[3]]
		if m[0] >= from && masked[m[2]] == line[m[2]] && take(line[m[4]:m[5]], m[1]) {
			b.WriteString(line[from:m[0]])
			from = len(line) - len(strings.TrimPrefix(line[m[1]:], emphasis))
		}
	}
	return b.String() + line[from:]
}

func (h *head) cutTags(line string) string {
	if !strings.Contains(line, "(") {
		return line
	}
	if m := hedgedSeverity.FindStringSubmatch(maskCode(line)); m != nil {
		h.word = m[1] // No scale has it, and the section's severity might be the lower of the two.
		return line
	}
	return cutAll(line, tag.FindAllStringSubmatchIndex(line, -1), func(content string, _ int) bool { return h.takeTag(content) })
}

// takeTag reads "important, gap". Words after the first may be anything.
func (h *head) takeTag(content string) bool {
	for i, part := range strings.FieldsFunc(strings.ToLower(content), func(r rune) bool { return strings.ContainsRune(",;/—", r) }) {
		part = strings.TrimPrefix(strings.Trim(part, " *_"), "severity: ")
		severity, isSeverity := schemas.ParseSeverity(part)
		stated, _ := schemas.ParseSeverity(h.word)
		switch {
		case isSeverity && (part != content || !among(part, "error|warning|note|info")):
			if severity.Rank() > stated.Rank() {
				h.word = part
			}
		case among(part, "regression|gap|enhancement|pre-existing"):
			h.facts.Origin = part
		case among(part, "withdrawn|retracted"):
			h.facts.Withdrawn = true
		case i == 0 && part != "future" && unknownSeverity.MatchString(content):
			h.word = part
		case i == 0:
			return false
		case among(part, "security|correctness|performance|concurrency|testing|documentation|style"):
			h.facts.Category = part
		}
	}
	return true
}

func (h *head) cutCredits(line string) string {
	line = strings.ReplaceAll(line, "][", "] [")
	titleEnd := max(boldEnd(line), 0)
	return cutAll(line, credit.FindAllStringSubmatchIndex(line, -1), func(content string, end int) bool {
		if end <= titleEnd || strings.HasPrefix(line[end:], "(") || len(locationsIn(content)) > 0 && strings.Contains(content, ":") {
			return false
		}
		h.credits = append(h.credits, splitNames(content)...)
		return true
	})
}

// boldEnd returns the offset of the mark that closes the bold text at the start of a line, or -1.
func boldEnd(line string) int {
	if !strings.HasPrefix(line, "**") && !strings.HasPrefix(line, "__") {
		return -1
	}
	end := strings.Index(maskCode(line)[2:], line[:2])
	if end < 0 {
		return -1
	}
	if strings.HasPrefix(line[end+2:], "***") {
		end++ // the title ends in italics
	}
	return end + 2
}

// split parts the title from the places and the prose that follow it.
func (h *head) split(line string) {
	title, tail := strings.TrimSpace(line), ""
	if end := boldEnd(title); end >= 0 {
		title, tail, h.bold = title[2:end], title[end+2:], true
	}
	for _, m := range dash.FindAllStringIndex(maskCode(title), 20) {
		if startsWithLocation(title[m[1]:]) {
			title, tail = title[:m[0]], title[m[1]:]+" "+tail
			break
		}
	}
	tail = strings.Trim(tail, " —–-:")
	h.locations = locationsIn(tail)
	if tail != "" && onlyLocations(title) { // "**a.go:10** — what is wrong"
		h.locations, title, tail = append(locationsIn(title), cited(h.locations)...), tail, ""
	}
	if !onlyLocations(tail) {
		h.rest = tail
		if !startsWithLocation(tail) {
			h.locations = cited(h.locations)
		}
	}
	if len(h.locations) == 0 {
		h.locations = cited(locationsIn(title))
	}
	h.title = strings.Trim(title, " —–:")
}
