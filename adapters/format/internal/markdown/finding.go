package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// draft is a finding whose blocks are still being gathered.
type draft struct {
	head
	opener  block
	section section
	body    []block
}

var (
	fixLead = regexp.MustCompile(`(?i)^[*_]{0,2}(?:(?:suggested|recommended|proposed|possible|minimal) )?(?:fix|recommendation|suggestion|remediation|solution)` +
		`(?: \([^()]{0,80}\))?(?:[*_]{0,2}(?::|\.[*_]{2}| [—–])[*_]{0,2}\s*|[*_]{0,2}$)`)
	field      = regexp.MustCompile(`(?i)^(?:\| *)?[*_]{0,2}(severity|priority|files?|locations?|lines?|verdict|reviewers|review sha|reviewed commit)[*_]{0,2}(?::[*_]{0,2}| *\|) *(\S.*?)[ |]*$`)
	closingTag = regexp.MustCompile("^[*_`]*\\(([^()]{2,200})\\)[*_`.]*|\\(([^()]{2,200})\\)[*_`.]*$")
	proposal   = regexp.MustCompile(`(?i)\b(?:should|instead|use|replace|consider|could|try|change|add|example|like|prefer|e\.g)\b[^.]*$`)
	absence    = regexp.MustCompile(`(?i)^no\b|\b(?:missing|absent|non-?existent|forgot(?:ten)?|(?:not|never|n't) (?:exist|added|committed|included|checked in|created))`)
	withdrawal = regexp.MustCompile(`(?i)(?:^|[.;!—(]\s*)[*_]*(?:(?:I (?:withdraw|retract)|(?:I am |I'm )?(?:withdrawing|retracting)) (?:this|it)(?: finding| one| issue)?` +
		`(?: as (?:an? )?(?:` + severityWords + `|finding|false)|[*_]*(?:[.;:)]| —|$))|this (?:finding|issue) is (?:withdrawn|retracted)[*_]*[.;:)])` +
		`|^[*_(]*(?:withdrawn|retracted)[*_]*(?:[.:)]| —|$)`)
)

// fieldOf returns the lower-case name and the value of a line such as "**Severity:** high".
func fieldOf(b block) (name, value string) {
	if b.kind == code {
		return "", ""
	}
	return parseField(b.text)
}

func parseField(line string) (name, value string) {
	m := field.FindStringSubmatch(line)
	if m == nil || line[0] >= 'a' && line[0] <= 'z' && strings.Count(m[2], " ") > 2 { // a sentence that was wrapped before the word
		return "", ""
	}
	return strings.ToLower(m[1]), m[2]
}

// finding returns the finding, or why it cannot be read.
func (d *draft) finding(lines []string) (schemas.Finding, *schemas.Problem) {
	d.takeFields()
	f := schemas.Finding{ID: d.id, Title: d.title, Locations: d.locations, Facts: d.facts}
	var known bool
	if f.Severity, f.OriginalSeverity, known = d.severity(); !known {
		return f, new(reading.Lostf(d.opener.first, "the finding %s has %s; expected critical, important or suggestion", reading.Quote(d.opener.text), f.OriginalSeverity))
	}
	f.Withdrawn = f.Withdrawn || withdraws(d.rest) || slices.ContainsFunc(d.body, func(b block) bool {
		return b.kind == prose && !b.quoted && withdraws(b.text)
	})
	body := d.body
	if i := slices.IndexFunc(body, startsFix); i >= 0 {
		body, f.Fix = body[:i], readFix(lines, body[i:])
	}
	if i := d.quoteIndex(body); i >= 0 && len(f.Locations) > 0 && !d.missesFile() {
		f.Locations[0].Quote = body[i].text
		body = slices.Concat(body[:i], body[i+1:])
	}
	f.Body = reading.Paragraphs(d.rest, source(lines, body))
	if f.Title == "" {
		f.Title, f.Body = f.Body, ""
	}
	if strings.TrimSpace(f.Title) == "" {
		return f, new(reading.Lostf(d.opener.first, "the finding %s has no text", reading.Quote(d.opener.text)))
	}
	return reading.Fit(f), nil
}

// takeFields moves to the head what the lines below it say about place and severity.
func (d *draft) takeFields() {
	var kept []block
	for _, b := range d.body {
		name, value := fieldOf(b)
		switch {
		case name == "severity" || name == "priority" && d.word == "":
			if !d.takeTag(strings.Join(words(value), ",") + ",") {
				d.word = value
			}
		case among(name, "line|lines") && len(d.locations) == 1 && d.locations[0].Line == 0:
			d.locations = locationsIn("`" + d.locations[0].Path + "`, " + value)
		case among(name, "file|files|location|locations") && startsWithLocation(value):
			d.locations = append(d.locations, locationsIn(value)...)
		case len(kept) == 0 && b.kind == prose && len(b.text) < maxHead && d.takePlaces(b.text):
		case b.kind == prose && !b.quoted && d.takeClosingTag(b.text):
		default:
			kept = append(kept, b)
		}
	}
	d.body = kept
}

// takeClosingTag reads a tag such as "(important, gap)" at either end of a paragraph, and reports whether that
// was all of the paragraph.
func (d *draft) takeClosingTag(text string) bool {
	if !strings.HasPrefix(strings.TrimLeft(text, "*_`"), "(") && !strings.HasSuffix(strings.TrimRight(text, "*_`."), ")") {
		return false
	}
	m := closingTag.FindStringSubmatch(text)
	if m == nil {
		return false
	}
	var h head
	if h.takeTag(m[1]+m[2]) && h.word != "" && (h.facts.Origin != "" || m[0] == text) {
		return d.takeTag(m[1]+m[2]) && m[0] == text
	}
	return false
}

// takePlaces reads a paragraph that holds nothing but places and tags.
func (d *draft) takePlaces(text string) bool {
	h := d.head
	if text = strings.TrimSpace(h.cutTags(text)); text != "" && !onlyLocations(text) {
		return false
	}
	h.locations = append(h.locations, locationsIn(text)...)
	d.head = h
	return true
}

// severity is the highest that the finding's tag, its label and its section state, so that none is lowered by a
// slip. If there is none, or an unknown one, word describes that.
func (d *draft) severity() (severity schemas.Severity, word string, known bool) {
	stated, known := schemas.ParseSeverity(d.word)
	if d.word != "" && !known {
		return "", "the severity " + reading.Quote(d.word), false
	}
	severity, word = stated, d.word
	floor := d.section.severity
	if stated != "" || d.lettered != "" {
		floor = d.section.lowest
	}
	if floor.Rank() > severity.Rank() {
		severity, word = floor, strings.TrimSuffix(d.section.word, "s")
	}
	if stated == "" && d.lettered.Rank() > severity.Rank() {
		severity, word = d.lettered, ""
	}
	if severity == "" {
		return "", "no severity that can be read", false
	}
	if named, _ := schemas.ParseSeverity(word); named != severity || word == string(severity) {
		word = ""
	}
	return severity, word, true
}

func withdraws(text string) bool {
	lower := strings.ToLower(text)
	return (strings.Contains(lower, "withdraw") || strings.Contains(lower, "retract")) && withdrawal.MatchString(text)
}

func startsFix(b block) bool {
	return b.kind != code && !b.quoted && fixLead.MatchString(opening(b.text)) || b.language == "suggestion"
}

// missesFile reports whether a finding may be that its file does not exist. The code that it shows is then another's.
func (d *draft) missesFile() bool {
	return d.locations[0].Line == 0 && absence.MatchString(d.title)
}

// quoteIndex finds the code that a finding quotes: the first, unless the words before it propose it.
func (d *draft) quoteIndex(body []block) int {
	i := slices.IndexFunc(body, func(b block) bool { return b.kind == code })
	if i < 0 || among(body[i].language, "diff|patch|console|output|log") {
		return -1
	}
	before := d.rest
	if i > 0 {
		before = body[i-1].text
	}
	if i > 0 && among(body[i].language, "|text") || proposal.MatchString(maskCode(before[max(len(before)-300, 0):])) {
		return -1
	}
	return i
}

func readFix(lines []string, blocks []block) *schemas.Fix {
	var fix schemas.Fix
	var text []block
	var diffs []string
	for _, b := range blocks {
		switch {
		case among(b.language, "diff|patch"):
			diffs = append(diffs, b.text)
		case b.language == "suggestion" && fix.Replacement == "":
			fix.Replacement = b.text
		default:
			text = append(text, b)
		}
	}
	fix.Diff = strings.Join(diffs, "\n")
	written := source(lines, text)
	lead := strings.TrimLeft(written, "#-+ ")
	lead = cmp.Or(strings.TrimPrefix(lead, "* "), lead)
	if m := fixLead.FindString(strings.SplitN(lead, "\n", 2)[0]); m != "" {
		written = lead[len(m):]
	}
	fix.Text = written
	return &fix
}
