package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// head is the first line of a block, taken apart as if it opened a finding:
//
//	I1. [high] **Title** — `a.go:10-20, 30` (gap) [Codex]
type head struct {
	id        string
	title     string
	rest      string // prose after the title
	bold      bool
	rating    rating
	led       bool   // a label stands before the title
	faultWord bool   // that label is a word such as "issue"
	lines     string // that it names without a file
	unknown   string // a severity of no known scale
	fixed     bool
	stillOpen bool
	facts     schemas.Facts
	locations []schemas.Location
	credits   []string
}

// maxHead bounds the text that is searched for a title, labels and places.
const maxHead = 8192

var (
	identifier = regexp.MustCompile(`^(?:(?i:finding|issue|bug|vuln|vulnerability|problem|concern|comment|risk|item|defect) ?#?([A-Z]{0,4}-?\d{1,4})\b[.:)]?` +
		`|\[#?([A-Z]{0,10}-?\d{1,4})\]:?|#?((?:[A-Z][A-Za-z]{0,9}\d?-){0,2}[A-Z]{0,3}\d{1,4}(?:\.\d{1,3})*[a-z]?)(?:[.:)]|\s+[—–·|-]|(\*\*|__)[.:]?|\s+([\[(]))|#(\d{1,4})|(\d{1,3}(?:\.\d{1,3})+))(?:\s|\*\*|__|$)`)
	leadLines   = regexp.MustCompile("^(?:`(\\d+(?:-\\d+)?)`|[Ll]ines? ~?(\\d+(?:[-–]\\d+)?)|L(\\d+[-–]L?\\d+))(?:\\**(?::| [—–-] | [(\\[])|\\*\\* )")
	leadPlace   = regexp.MustCompile("^(`[^`]+`|[^\\s*]+\\d)\\**(?::\\**| [—–-])? ")
	bareID      = regexp.MustCompile(`^((?:[A-Z]{1,10}-)+\d{1,4}|[A-Z]\d{1,3}) `)
	ornament    = regexp.MustCompile(`^(?:[\s*_:|·•—–\x{fe0f}\x{200d}]|- |\[[ xX]\] |:[a-z_]+: )+`)
	sign        = regexp.MustCompile(`^[\p{So}‼ℹ]`)
	leadTag     = regexp.MustCompile("^(?:\\[!?([^\\[\\]]{1,60})\\]|\\(([^()]{1,60})\\)|`\\[?([^`\\[\\]]{1,20})\\]?`)")
	leadEnd     = regexp.MustCompile(`:|\*|_(?:\s|$)|\s[—–|·•-]\s|—|\s?[(\[]|\.(?:\s|$)|\s` + "`" + `|$`)
	shouted     = regexp.MustCompile(`^(?:[A-Z]{3,}|P\d) `)
	tag         = regexp.MustCompile("(?:^|\\s)(\\*\\*|[*_`]|)[(\\[]([^()\\[\\]`]{2,80})[)\\]]")
	segment     = regexp.MustCompile(`(?:\s[—–|·→-]+\s|[:.]\s|\s\*\*|\s\p{So}|\*\*\s)`)
	statedField = regexp.MustCompile(`(?i)\b(?:severity|priority)[*_]*\s?[:=][*_\s]*\W{0,3}\s?(\w+)`)
	closingCode = regexp.MustCompile("( [—–|·-] )`(\\w+)`$")
	counted     = regexp.MustCompile(`^\W*\d+ \w`)
	otherScale  = regexp.MustCompile(`confidence|effort|likelihood`)
	credit      = regexp.MustCompile("(?:^|\\s)(`?)\\[([^\\[\\]`]{2,300})\\]")
	// offScale is a tag in the place of a severity that no scale has. The section's might be the lower of the two.
	offScale     = regexp.MustCompile(`(?i)\((?:([a-z]+), *(?:regression|gap|enhancement|pre-existing)|((?:critical|important|high|major|medium|low|minor|error|warning)(?: ?/ ?\w+)+ \([^()]{1,80}\)))\)`)
	dash         = regexp.MustCompile(`\s+(?:[—–]|--?)\s+`)
	continuation = regexp.MustCompile("^(?:[*_`]?\\(|[—–\\[]|`[^`]+`(?:$|,| [(\\[]))")
)

func parseHead(b block, consolidated bool) head {
	line, below := headLine(b.text)
	var h head
	line = h.cutLeads(line, b.kind == heading)
	line = h.cutTags(line)
	if consolidated {
		line = h.cutCredits(line)
	}
	leading := h.locations
	if h.split(h.cutMarks(withBareLabel(line))); leading != nil {
		h.locations = leading
	}
	if strings.HasPrefix(h.title, "~~") && strings.Count(line, "~~") > 1 {
		h.title, h.facts.Withdrawn = strings.Trim(strings.ReplaceAll(h.title, "~~", ""), "* "), true
	}
	h.rest = strings.TrimSpace(h.rest + "\n" + below)
	if h.rating.word == "high" && !h.led && h.id == "" && len(h.locations) == 0 && isMerit(h.title) {
		h.rating = rating{}
	}
	return h
}

// isMerit reports whether a title names something of which much is good, as in "Test coverage: high".
func isMerit(title string) bool {
	list := words(opening(title))
	return len(list) <= 3 && slices.ContainsFunc(list, func(w string) bool {
		return among(w, "quality|coverage|confidence|cohesion|clarity|value") || strings.HasSuffix(w, "bility") && !among(w, "vulnerability|exploitability|instability|incompatibility")
	})
}

// headLine joins the lines of a head that was wrapped.
func headLine(text string) (line, below string) {
	line, below, _ = strings.Cut(text, "\n")
	for below != "" && len(line) < maxHead {
		open := strings.Count(maskCode(line), "**")%2 == 1 || strings.HasSuffix(line, "—") || strings.HasSuffix(line, "`,")
		if !open && !continuation.MatchString(opening(below)) {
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

// cutLeads takes off the id, the labels and the signs before the title, in any order and decoration.
func (h *head) cutLeads(line string, inHeading bool) string {
	rest := line
	for range 12 {
		next := rest[len(ornament.FindString(opening(rest))):]
		length := h.lead(opening(next), inHeading || strings.HasPrefix(line, "**"))
		if length == 0 {
			break
		}
		rest = next[length:]
	}
	if rest == line {
		return strings.TrimPrefix(strings.TrimPrefix(line, "[ ] "), "[x] ")
	}
	h.bold = strings.HasPrefix(line, "**") || strings.HasPrefix(line, "__")
	rest = rest[len(ornament.FindString(opening(rest))):]
	if taken := line[:len(line)-len(rest)]; strings.Count(taken, "**")%2 == 1 {
		return "**" + rest
	}
	return rest
}

// lead reads the one id, label or sign that a text starts with, and returns its length.
func (h *head) lead(text string, setOff bool) int {
	if s := sign.FindString(text); s != "" {
		h.rating = h.rating.with(nameOf(s).rating())
		return len(s)
	}
	if m := leadPlace.FindStringSubmatch(text); m != nil && h.locations == nil && onlyLocations(m[1]) {
		var after head
		if after.locations = locationsIn(m[1]); after.cutLeads(text[len(m[0]):], false) != "" && after.rating.severity != "" {
			h.locations = after.locations
			return len(m[1])
		}
	}
	if m := leadLines.FindStringSubmatch(text); m != nil {
		h.lines = m[1] + m[2] + m[3]
		return len(strings.TrimRight(m[0], "([* "))
	}
	if length := h.leadingID(text, setOff); length > 0 {
		return length
	}
	if m := leadTag.FindStringSubmatch(text); m != nil && !strings.HasPrefix(text[len(m[0]):], "(") {
		content := m[1] + m[2] + m[3]
		if (m[3] == "" || nameOf(content).rating().weight == scale) && h.takeTag(content, true) {
			h.led = true
			return len(m[0])
		}
		if m[1] != "" && len(locationsIn(content)) == 0 || m[2] != "" && h.led && !strings.ContainsAny(content, " .:") {
			return len(m[0]) // a category
		}
	}
	end := leadEnd.FindStringIndex(text)
	if phrase := text[:end[0]]; h.takeLabel(phrase, text[end[0]:]) {
		return len(phrase) + len(text[end[0]:]) - len(strings.TrimPrefix(text[end[0]:], "."))
	}
	if m := shouted.FindString(text); m != "" && nameOf(m).rating().weight == scale && !strings.HasPrefix(text[len(m):], "issues ") && !strings.HasPrefix(text[len(m):], "findings ") && h.takeLabel(m, ":") {
		return len(m)
	}
	return 0
}

func (h *head) leadingID(text string, setOff bool) int {
	m := identifier.FindStringSubmatch(text)
	if m == nil && setOff {
		m = bareID.FindStringSubmatch(text)
	}
	if m == nil || h.id != "" {
		return 0
	}
	id := strings.Trim(strings.Join(m[1:], ""), "*_[(")
	if id[0] == '-' { // "BUG-1"
		id = strings.TrimRight(m[0], ".:)*_ \t\n")
	}
	if nameOf(id).pure() && !strings.ContainsAny(id, "-.") { // "P1" is a severity
		return 0
	}
	if r := nameOf(id).rating(); r.weight >= common {
		h.rating, h.led = h.rating.with(r), true
	}
	h.id = id
	h.faultWord = nameOf(m[0]).has(func(t term) bool { return t.role == findings }) || strings.HasPrefix(strings.ToLower(m[0]), "vuln")
	return len(strings.TrimRight(m[0], "*_[( "))
}

// takeLabel reads a phrase such as "High", "Critical bug" or "issue", which after follows.
func (h *head) takeLabel(phrase, after string) bool {
	n := nameOf(phrase)
	r := n.rating()
	kind := n.has(func(t term) bool { return t.role == findings && t.field == titleField })
	// In "Critical security bug:" the first and the last word suffice.
	loose := n.words <= 4 && n.unknown == 1 && kind && n.terms[0].weight == scale && n.terms[len(n.terms)-1].role == findings && strings.HasPrefix(strings.TrimLeft(after, "*_"), ":")
	switch {
	case !n.pure() && !loose || n.words > 5 || strings.Contains(phrase, "`") || n.words > 1 && n.has(func(t term) bool {
		return among(t.phrase, "quality|path|improvement|context|confidence|coverage|test coverage")
	}):
		return false
	case len(n.terms) == 1 && n.isFixed() && !strings.HasPrefix(after, " `"):
		h.fixed = true
	case n.isOpen() && (n.words > 1 || n.terms[0].phrase != "not") && r.severity == "" && !kind && n.has(func(t term) bool { return t.fixed || t.phrase == "open" || t.phrase == "unresolved" }):
		h.stillOpen = true
	case r.severity == "" && (!kind || len(n.terms) > 1 && !strings.HasPrefix(strings.TrimLeft(after, "*_"), ":")) || n.terms[0].isFiller() && !among(n.terms[0].phrase, "new|potential|possible|additional|confirmed") || r.weight <= common && (strings.HasPrefix(after, " `") || len(n.terms) > 1 && !kind):
		return false
	case r.weight == scale && strings.HasPrefix(after, " `") && phrase != strings.ToUpper(phrase):
		return false
	default:
		h.rating, h.led, h.faultWord = h.rating.with(r), true, h.faultWord || kind
	}
	return true
}

// maskCode hides what stands inside code spans, and keeps every offset.
func maskCode(s string) string {
	masked := []byte(s)
	for i := 0; strings.Contains(s[i:], "`"); {
		i += strings.IndexByte(s[i:], '`')
		ticks := len(s[i:]) - len(strings.TrimLeft(s[i:], "`"))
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
	if !strings.ContainsAny(line, "([") {
		return line
	}
	if m := offScale.FindStringSubmatch(maskCode(line)); m != nil && (m[2] != "" || nameOf(m[1]).rating().severity == "" && !among(m[1], "future|gap|regression")) {
		h.unknown = m[1] + m[2]
		return line
	}
	return cutAll(line, tag.FindAllStringSubmatchIndex(line, -1), func(content string, end int) bool {
		return !strings.HasPrefix(line[end:], "(") && h.takeTag(content, false)
	})
}

// takeTag reads the inside of brackets, such as "important, gap" or "bug · high". One part must be a label; the
// others may be anything. Only before the title is a common word such as "error" a label by itself.
func (h *head) takeTag(content string, leading bool) bool {
	taken := false
	parts := strings.FieldsFunc(strings.ToLower(content), func(r rune) bool { return strings.ContainsRune(",;/—–·|", r) })
	category := ""
	for i, part := range parts {
		part = strings.Trim(part, " *_.")
		n := nameOf(part)
		r := n.rating()
		switch {
		case countAfter().MatchString(part), counted.MatchString(part): // "P0: 0", "2 high"
			continue
		case part == "style" && leading && len(parts) == 1:
			h.rating, category = h.rating.with(rating{schemas.Suggestion, schemas.Suggestion, part, hint}), part
		case among(part, "regression|gap|enhancement|pre-existing"):
			h.facts.Origin = part
		case among(part, "withdrawn|retracted"):
			h.facts.Withdrawn = true
		case n.isFixed() && (n.pure() || n.words > 1 && among(n.terms[min(1, len(n.terms)-1)].phrase, "in|by")):
			h.fixed = true
		case n.pure() && n.isOpen() && r.severity == "":
			h.stillOpen = true
		case isLabel(n) && (r.weight > common && r.word != "required" || leading || len(parts) > 1 && r.weight == common) && (i == 0 || taken || leading || len(parts[0]) < 20):
			h.rating = h.rating.with(r)
		case leading && n.pure() && n.has(func(t term) bool { return t.role == findings && t.field == titleField }):
			h.faultWord = true
		case among(part, "security|correctness|performance|concurrency|testing|documentation|style"):
			category = part
			continue
		default:
			continue
		}
		taken = true
	}
	if category != "" && (taken || leading) {
		h.facts.Category = category
	}
	return taken
}

// isLabel reports whether a name states a finding's severity, and not how sure, how costly or how it once was.
func isLabel(n name) bool {
	return n.unknown == 0 && n.rating().severity != "" && !n.has(func(t term) bool {
		return among(t.phrase, "confidence|effort|likelihood|not|no|previously|coverage") || t.role == verdict
	})
}

// withBareLabel takes the backticks off a severity that ends a line.
func withBareLabel(line string) string {
	if m := closingCode.FindStringSubmatch(line); m != nil && nameOf(m[2]).rating().weight == scale {
		return line[:len(line)-len(m[0])] + m[1] + m[2]
	}
	return line
}

// cutMarks reads a severity or a status that dashes, bold or a name set off from the rest of a line.
func (h *head) cutMarks(line string) string {
	masked := maskCode(line)
	if m := statedField.FindStringSubmatch(masked); m != nil {
		h.rating = h.rating.with(nameOf(m[1]).rating())
	}
	starts := segment.FindAllStringIndex(masked, 8)
	for i, m := range slices.Backward(starts) {
		end := len(masked)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		part := masked[m[0]:end]
		n := nameOf(part)
		loud := part == strings.ToUpper(part) || strings.ContainsAny(part, "✅✓✔")
		switch before := strings.ToLower(masked[max(m[0]-14, 0):m[0]]); {
		case n.words > 5 || n.words == 0 && n.rating().severity == "" || otherScale.MatchString(before), countAfter().MatchString(plain(part)), counted.MatchString(part):
		case part[0] == ':' && !loud && n.isFixed() && !strings.Contains(before, "status"): // "Connection state: closed"
		case n.isFixed() && (n.pure() || loud || len(n.terms) > 1 && among(n.terms[1].phrase, "in|by")):
			h.fixed = true
		case (n.pure() || loud) && n.isStillOpen():
			h.stillOpen = true
		case isLabel(n) && n.rating().weight == hint && n.words < len(n.terms): // a sign
			h.rating = h.rating.with(n.rating())
		case isLabel(n) && n.rating().weight > common && (n.words <= 2 || loud) && (loud || !among(n.rating().word, "must|required|requested changes|significant|optional|suggestion")):
			h.rating = h.rating.with(n.rating())
			if end == len(masked) && strings.Count(line[m[0]:], "**")%2 == 0 {
				line = line[:m[0]]
			}
		}
	}
	return line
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
	if wordyRange.MatchString(opening(tail)) && onlyLocations(title+" "+tail) { // "**a.go** line 10"
		title, tail = title+" "+tail, ""
	}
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
