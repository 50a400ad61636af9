package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// draft is a node that was taken for a finding.
type draft struct {
	*node
	in         scope
	endLine    string
	finding    schemas.Finding
	words      map[string]bool // of the finding, once they were needed
	titleWords map[string]bool // of a table's row
}

var (
	closingTag = regexp.MustCompile("^[*_`]*\\(([^()]{2,200})\\)[*_`.]*|\\(([^()]{2,200})\\)[*_`.]*$")
	clause     = regexp.MustCompile(`\s[—–|·-]\s|[(,;\n]|\.\s`)
	lineID     = regexp.MustCompile(`^L\d+$`)
	proposal   = regexp.MustCompile(`(?i)\b(?:should|instead|use|replace|consider|could|try|change|add|example|like|prefer|e\.g)\b[^.]*$`)
	absence    = regexp.MustCompile(`(?i)^no\b|\b(?:missing|absent|non-?existent|forgot(?:ten)?|(?:not|never|n't) (?:exist|added|committed|included|checked in|created))`)
	withdrawal = regexp.MustCompile(`(?i)(?:^|[.;!—(]\s*)[*_]*(?:(?:I (?:withdraw|retract)|(?:I am |I'm )?(?:withdrawing|retracting)) (?:this|it)(?: finding| one| issue)?` +
		`(?: as (?:an? )?(?:critical|important|suggestion|blocker|finding|false)|[*_]*(?:[.;:)]| —|$))|this (?:finding|issue) is (?:withdrawn|retracted)[*_]*[.;:)])` +
		`|^[*_(]*(?:withdrawn|retracted)[*_]*(?:[.:)]| —|$)`)
)

// firstClause cuts a value such as "High (confidence: low)" down to what it states.
func firstClause(value string) string {
	value = strings.TrimLeft(opening(value), "( ")
	if m := clause.FindStringIndex(value); m != nil {
		return value[:m[0]]
	}
	return value
}

var initials = map[string]string{"C": "critical", "H": "high", "M": "medium", "L": "low", "I": "informational"}

// statedRating is what a node's fields say of its severity. A priority yields to a severity.
func (n *node) statedRating() rating {
	var stated, lesser rating
	for _, f := range n.fields() {
		value := nameOf(firstClause(f.value))
		if word := initials[strings.Trim(f.value, "* ")]; word != "" && word != "informational" && f.field == severityField {
			value = nameOf(word)
		}
		switch r := value.rating(); {
		case f.field == severityField && f.name == "priority":
			lesser = lesser.with(r).with(nameOf("p" + f.value).rating())
		case f.field == severityField && r.severity != "":
			r.weight = scale
			stated = stated.with(r)
		case f.field == kindField && isLabel(value) && (f.name != "impact" && f.name != "risk" || n.kind != row):
			r.weight = min(r.weight, hint)
			if !among(f.name, "impact|risk|risk level") {
				r.weight = advice
			}
			lesser = lesser.with(r)
		}
	}
	return cmp.Or(stated, lesser)
}

// release takes out what stands under a finding without being part of it: other findings, and other sections.
func (d *draft) release(parent *node) (released []*node) {
	own, _ := d.severity()
	parent.children = slices.DeleteFunc(parent.children, func(c *node) bool {
		if (c.isGraverThan(own) || d.standsApart(c)) && c.field == noField && c.title != "" && !isTally(c) || c.isSectionAfter(own) {
			released = append(released, c)
			return true
		}
		released = append(released, d.release(c)...)
		return false
	})
	return released
}

// isGraverThan reports whether a node is a blocker within a suggestion.
func (n *node) isGraverThan(own schemas.Severity) bool {
	return !serious(own) && n.rating.serious() && (n.rating.weight > common || n.rating.weight == hint && n.led)
}

// standsApart reports whether a node within a finding has the id or the label and place of another.
func (d *draft) standsApart(n *node) bool {
	labelled := n.rating.weight > common && (n.led || n.id != "")
	listed := len(n.locations) > 0 || d.style == rated && n.depth == 1
	lettered := letterRating(n.id).severity != "" && n.bold && len(n.locations) > 0
	return !n.quoted && (labelled && (n.id != "" || listed && n.rating.word != "suggestion") || lettered)
}

// isSectionAfter reports whether a title within a finding of the given severity starts a section of the review.
func (n *node) isSectionAfter(own schemas.Severity) bool {
	s := n.section
	if n.style < title || len(n.children) == 0 {
		return false
	}
	ofFindings := s.role == findings && n.field == noField && s.rating.severity != "" && (s.rating.serious() || !leadsIn(n.text))
	return s.exact && n.field != fixField && (s.role == verdict || ofFindings) || s.rating.serious() && own == schemas.Suggestion
}

// severity is the highest that the finding and its section state, so that none is lowered by a slip.
func (d *draft) severity() (schemas.Severity, string) {
	own, around := d.rating.with(d.statedRating()), d.in.rating
	letter := letterRating(d.id)
	switch {
	case own.weight > hint && around.weight > hint && !d.in.repeats && around.lowest.Rank() > own.severity.Rank() && (around.weight == scale || !own.serious()):
		return around.lowest, around.word
	case own.weight > hint || own.severity != "" && (around.severity == "" || own.serious() && !around.serious()):
		return own.severity, own.word
	case letter.severity != "" && (around.severity == "" || around.word == "suggestion" || around.severity != around.lowest):
		return letter.severity, ""
	case around.severity != "":
		return around.severity, around.word
	}
	return schemas.Important, reading.Unrated
}

// read fills in the finding, or says why it cannot be read.
func (d *draft) read(lines []string) *schemas.Problem {
	body := d.takeFields()
	d.stillOpen = d.stillOpen || d.isLeftOpen()
	f := schemas.Finding{ID: d.id, Title: d.title, Locations: d.locations, Facts: d.facts}
	if f.ID == "" && d.marker == ordered {
		f.ID = strconv.Itoa(d.number)
	}
	if d.unknown != "" {
		return new(reading.Lostf(d.first, "the finding %s has the severity %s; expected critical, important or suggestion", reading.Quote(d.text), reading.Quote(d.unknown)))
	}
	if f.Severity, f.OriginalSeverity = d.severity(); f.OriginalSeverity == string(f.Severity) {
		f.OriginalSeverity = ""
	}
	f.Withdrawn = f.Withdrawn || withdraws(d.rest) || slices.ContainsFunc(body, func(n *node) bool { return n.kind == prose && !n.quoted && withdraws(n.text) })
	if i := slices.IndexFunc(body, startsFix); i >= 0 {
		body, f.Fix = body[:i], readFix(lines, body[i:])
	}
	if i := d.quoteIndex(body); i >= 0 && len(f.Locations) > 0 && !d.missesFile() {
		f.Locations[0].Quote = body[i].text
		body = slices.Concat(body[:i], body[i+1:])
	}
	if len(f.Locations) == 0 {
		f.Locations = d.citedPlace(body)
	}
	if f.Body = reading.Paragraphs(d.rest, source(lines, body)); f.Title == "" {
		f.Title, f.Body = f.Body, ""
	}
	if strings.TrimSpace(f.Title) == "" {
		return new(reading.Lostf(d.first, "the finding %s has no text", reading.Quote(d.text)))
	}
	d.finding = reading.Fit(f)
	return nil
}

// isLeftOpen reports whether an item among mended or earlier ones says, in its head or below, that it stands.
func (d *draft) isLeftOpen() bool {
	if d.fixed || strings.Contains(d.text, "✅") || !d.in.earlier && (d.in.role != closed || !isMendedTitle(d.in.title)) {
		return false
	}
	return d.in.role == closed && unmended().MatchString(plain(d.text)) || d.saysItStands()
}

func (n *node) saysItStands() bool {
	return slices.ContainsFunc(n.all(), func(c *node) bool { return c.kind != code && !c.quoted && persisting().MatchString(plain(c.text)) })
}

// takeFields moves to the head what the lines below it say about title, place and state, and returns the others.
func (d *draft) takeFields() (body []*node) {
	if d.title != "" && (d.namesFile() || onlyLocations(d.title) && (d.rest != "" || len(d.children) > 0 && (d.led || d.rating.severity != ""))) {
		d.locations, d.title = locationsIn(d.title), ""
	}
	if m := wordyRange.FindStringSubmatch(opening(d.text)); m != nil && d.lines == "" && len(d.locations) == 0 {
		d.lines = strings.TrimSuffix(m[1]+"-"+m[2], "-")
	}
	if lineID.MatchString(d.id) && len(d.in.places) > 0 {
		d.lines, d.id = d.id, ""
	}
	for _, n := range d.all()[1:] {
		if n.kind != rule && n.text != "" && !d.takeField(n, len(body) == 0) {
			body = append(body, n)
		}
	}
	if len(d.locations) == 0 {
		d.locations = slices.Clone(d.in.places)
	}
	if len(d.locations) == 1 && d.lines != "" && (d.locations[0].Line == 0 || len(d.in.places) > 0) {
		d.locations = locationsIn("`" + d.locations[0].Path + "`, lines " + strings.Trim(d.lines, "`L") + d.endLine)
	}
	return d.takeTitle(body)
}

// takeTitle finds a title in the text below a head that has none, and returns the rest of that text.
func (d *draft) takeTitle(body []*node) []*node {
	if d.title == "" && d.rest != "" && !d.has(titleField) {
		d.title, d.rest, _ = strings.Cut(d.rest, "\n")
	}
	for _, wanted := range []field{titleField, textField, noField} {
		if i := slices.IndexFunc(body, func(n *node) bool { return n.field == wanted && n.kind != code && (wanted == noField || n.value != "") }); d.title == "" && i >= 0 {
			h := parseHead(block{text: cmp.Or(body[i].value, body[i].text)}, false)
			if h.title == "" {
				h = head{title: cmp.Or(body[i].value, body[i].text)}
			}
			d.title, d.rest, d.rating = h.title, reading.Paragraphs(d.rest, h.rest), d.rating.with(h.rating)
			if body = slices.Delete(body, i, i+1); len(d.locations) == 0 {
				d.locations = h.locations
			}
		}
	}
	return body
}

func (d *draft) takeField(n *node, first bool) bool {
	value := nameOf(firstClause(n.value))
	switch {
	case n.field == severityField && n.value != "":
		if d.rating.with(d.statedRating()).severity == "" {
			d.unknown, d.fixed = n.value, d.fixed || saysNone(n.value)
		}
		d.fixed = d.fixed || nameOf(n.value).pure() && nameOf(n.value).isFixed()
		return value.words >= nameOf(n.value).words
	case n.field == statusField && d.isNoFault(n.value):
		d.fixed = true
	case n.field == statusField:
		d.fixed = d.fixed || value.isFixed() || value.words == 0 && strings.ContainsAny(n.value, "✅✓✔")
		d.stillOpen = d.stillOpen || value.isOpen() || strings.Contains(n.value, "❌")
	case among(n.name, "end line|line end"):
		d.endLine = "-" + n.value
		return true
	case n.field == idField:
		d.id = cmp.Or(d.id, n.value)
		return true
	case n.field == lineField && d.lines == "" && len(locationsIn(n.value)) == 0:
		d.lines = n.value
		return true
	case (n.field == placeField || n.field == lineField || n.kind == row && onlyLocations(n.value)) && len(locationsIn(n.value)) > 0:
		d.locations = append(d.locations, locationsIn(n.value)...)
		return onlyLocations(n.value)
	case n.kind == prose && !n.quoted && n.field == noField:
		neighbour := n.bold && d.bold && d.kind == prose && n.depth == d.depth && len(n.locations) > 0 && len(d.locations) > 0 && n.locations[0].Path != d.locations[0].Path
		d.fixed = d.fixed || first && !neighbour && (n.fixed && !n.stillOpen || saysFixed(n.text))
		return first && len(n.text) < maxHead && d.takePlaces(n.text) || d.takeClosingTag(n.text)
	}
	return false
}

// isNoFault reports whether a status is that of a suspicion which does not hold, or of a requirement which does.
// Outside a row or an object, "Status: complete" may be the review's own last line.
func (d *draft) isNoFault(status string) bool {
	said := strings.Join(words(strings.Trim(plain(firstClause(status)), "✅✓✔🟢")), " ")
	met := (d.kind == row || d.object) && among(said, "pass|passed|passing|met|ok|satisfied|implemented|covered|complete|completed|applied|compliant|secure|safe")
	return !reservation().MatchString(plain(status)) && (met || among(said, "invalid|by design|not reproducible|not applicable|not vulnerable|disproved"))
}

// citedPlace returns the first line of a file that the explanation cites.
func (d *draft) citedPlace(body []*node) []schemas.Location {
	places := cited(locationsIn(d.rest))
	for _, n := range body {
		if len(places) == 0 && n.kind != code {
			places = cited(locationsIn(n.text))
		}
	}
	return places[:min(len(places), 1)]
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
	if h.takeTag(m[1]+m[2], false) && h.rating.severity != "" && (h.facts.Origin != "" || m[0] == text) {
		return d.takeTag(m[1]+m[2], false) && m[0] == text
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

// saysFixed reports whether a text starts with a remark such as "Verified fixed in a1b2c3d".
func saysFixed(text string) bool {
	n := nameOf(firstClause(text))
	at := slices.IndexFunc(n.terms, func(t term) bool { return t.fixed })
	return n.isFixed() && (n.pure() && at == len(n.terms)-1 || at+1 < len(n.terms) && among(n.terms[at+1].phrase, "in|by")) && !reservation().MatchString(plain(text))
}

func withdraws(text string) bool {
	lower := strings.ToLower(text)
	return (strings.Contains(lower, "withdraw") || strings.Contains(lower, "retract")) && withdrawal.MatchString(text)
}

func startsFix(n *node) bool {
	return n.field == fixField && !n.quoted || n.language == "suggestion"
}

func serious(s schemas.Severity) bool { return s.Rank() > schemas.Suggestion.Rank() }

// missesFile reports whether a finding may be that its file does not exist. The code that it shows is then another's.
func (d *draft) missesFile() bool {
	return d.locations[0].Line == 0 && absence.MatchString(d.title)
}

// quoteIndex finds the code that a finding quotes: the first, unless the words before it propose it.
func (d *draft) quoteIndex(body []*node) int {
	i := slices.IndexFunc(body, func(n *node) bool { return n.kind == code })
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

func readFix(lines []string, blocks []*node) *schemas.Fix {
	var fix schemas.Fix
	var text []*node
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
	if len(text) > 0 && text[0].field == fixField {
		fix.Text = reading.Paragraphs(text[0].value, source(lines, text[1:]))
	} else {
		fix.Text = source(lines, text)
	}
	return &fix
}

// isMendedTitle tells a list of fixes from one of false positives, where a cross means that an item is refuted.
func isMendedTitle(n *node) bool {
	return nameOf(n.text).has(func(t term) bool { return among(t.phrase, "fixed|resolved|addressed|fixes applied|fixes verified") })
}
