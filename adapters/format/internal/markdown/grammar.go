package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// scope is what the titles above a node say about it.
type scope struct {
	section
	title   *node
	repeats bool               // it is part of a summary or a list of things to do
	earlier bool               // it looks back at an earlier round
	late    bool               // a serious finding stands above its title
	places  []schemas.Location // of a title that names a file
}

// part is a node that belongs to no finding.
type part struct {
	*node
	in scope
}

// outline is a text sorted into findings and the rest.
type outline struct {
	drafts     []*draft
	parts      []part // all that belongs to no finding, titles too
	hasSerious bool   // outside the summaries
}

func (o *outline) walk(parent *node, in scope) {
	nodes := parent.children
	hasItems := slices.ContainsFunc(nodes, func(n *node) bool {
		return n.field == noField && (n.style > leadIn || n.isItem() || len(n.children) > 0)
	})
	answered := false // the section has said "None."
	for len(nodes) > 0 {
		n, length := record(nodes, in)
		if n == nil && !hasItems && !answered {
			n, length = paragraphs(nodes, in)
		}
		if n != nil {
			o.addFinding(n, in)
			nodes = nodes[length:]
			continue
		}
		n, nodes = nodes[0], nodes[1:]
		if n.field == placeField {
			in.places = locationsIn(n.value)
		}
		if answered && in.role == findings && (n.style == item || n.style == leadIn && n.tellsWhatWasChecked()) && n.rating.severity == "" {
			in.role = topic // what was checked, or else a contradiction
		}
		denies := n.kind != code && n.rating.severity == "" && n.section.role != findings && !n.section.exact && saysNone(n.text)
		if answered = answered || denies; denies && (n.style == leadIn || n.style == boldLine) {
			nodes, n.children = slices.Concat(n.children, nodes), nil
		}
		o.visit(n, in)
	}
}

func (n *node) tellsWhatWasChecked() bool {
	return checking().MatchString(plain(n.text)) && !reservation().MatchString(plain(n.text))
}

// record gathers fields that have no title above them into a finding.
func record(nodes []*node, in scope) (*node, int) {
	first := nodes[0]
	if !slices.Contains([]field{severityField, kindField, placeField, titleField, idField}, first.field) || first.style >= title {
		return nil, 0
	}
	r := &node{block: first.block, style: rated}
	seen := map[string]bool{}
	for _, n := range nodes[:min(len(nodes), 100)] {
		opens := n.field == noField && (n.style >= title || n.style >= rated && n.style != item || n.rating.severity != "" && n.led) || n.section.exact && n.field == noField
		repeated := n.field != noField && n.field < textField && seen[n.name]
		if n.kind == rule || n.field == verdictField || opens || repeated {
			break
		}
		seen[n.name], r.children = true, append(r.children, n)
	}
	if len(r.children) == 0 || !r.isRecord(in) {
		return nil, 0
	}
	r.faultWord = true
	return r, len(r.children)
}

// isRecord reports whether a group of fields says what is wrong, and rates or places it.
func (n *node) isRecord(in scope) bool {
	first := n.children[0]
	textFollows := len(n.children) > 1 && n.children[1].field == noField && in.role == findings
	says := n.has(titleField, textField) && first.name != "summary" || n.has(severityField) && (n.has(placeField) || textFollows)
	namesFault := first.faultWord && (in.role == findings || n.has(fixField) || first.name == "bug")
	return says && (n.statedRating().severity != "" || n.has(severityField) || n.has(placeField) && first.field != kindField || namesFault)
}

// paragraphs makes a finding of running text, in a section for findings that has no list.
func paragraphs(nodes []*node, in scope) (*node, int) {
	starts := func(n *node) bool { return n.kind == prose && n.field == noField && !n.quoted && len(n.locations) > 0 }
	first := nodes[0]
	plainly := (in.rating.serious() || in.title != nil && in.title.id != "" && in.rating.severity != "" || in.title != nil && in.title.faultWord && in.title.title == "") && first.kind == prose && first.field == noField && !first.quoted && !praises(first.text)
	if in.role != findings || !starts(first) && !plainly || saysNone(first.text) || isTally(first) || in.rating.severity == "" && praises(first.text) || foundNone().MatchString(plain(first.text)) {
		return nil, 0
	}
	length := 1
	for length < len(nodes) && !starts(nodes[length]) && nodes[length].kind != rule && nodes[length].field != verdictField {
		length++
	}
	n := *first
	n.style, n.children = boldLead, slices.Concat(first.children, nodes[1:length])
	return &n, length
}

// fields returns the fields that describe a node.
func (n *node) fields() []*node {
	var list []*node
	for _, c := range n.children {
		if c.field != noField {
			list = append(list, c)
		}
		if c.field != noField || c.style == leadIn || c.style == item && !c.strong() && c.depth <= n.depth+1 && c.marker == bullet && len(c.children) > 0 && c.children[0].trailing {
			list = append(list, c.fields()...)
		}
	}
	return list
}

func (n *node) has(wanted ...field) bool {
	return slices.ContainsFunc(n.fields(), func(f *node) bool { return slices.Contains(wanted, f.field) })
}

func (o *outline) visit(n *node, in scope) {
	switch {
	case n.kind == rule:
	case n.kind != code && !isTitle(n, in) && isFinding(n, in):
		o.addFinding(n, in)
	default:
		if isTitle(n, in) {
			in.late = in.repeats && in.late || !in.repeats && o.hasSerious
			in = in.enter(n)
		}
		o.parts = append(o.parts, part{n, in})
		if n.kind != row {
			o.walk(n, in)
		}
	}
}

func (o *outline) addFinding(n *node, in scope) {
	d := &draft{node: n, in: in}
	severity, _ := d.severity()
	o.drafts, o.hasSerious = append(o.drafts, d), o.hasSerious || serious(severity) && !in.repeats
	for _, c := range d.release(n) {
		o.visit(c, in)
	}
}

// isTitle reports whether a node names the things under it, and is not one of them.
func isTitle(n *node, in scope) bool {
	switch {
	case n.style == leaf || len(n.children) == 0 && (n.style == item || n.rating.serious() && n.title != "" && !n.section.exact):
		return false
	case n.section.exact:
		return n.id == "" && n.marker != ordered || !n.has(severityField, placeField, fixField)
	case n.style == title, n.namesReview():
		return true
	case n.namesFile():
		return n.holdsFindings() || in.role != findings && !n.has(severityField) && !n.namesLine() || n.startsWithList()
	case in.role == findings && in.rating.severity != "" && n.style == headed && n.id != "" && !n.section.known() && !slices.ContainsFunc(n.children, (*node).isNumberedHeading):
		return false
	case n.holdsFindings():
		return true
	case n.has(severityField) || n.led && n.title != "":
		return false
	case n.section.role == findings && n.section.rating.severity != "" || n.section.role == closed && in.role != findings:
		return n.id == "" || n.startsWithList()
	case in.role == findings:
		return n.style == leadIn || n.namesSubject()
	}
	return n.style >= folded && !isFinding(n, in) || n.style == boldLine && n.section.known()
}

func (n *node) startsWithList() bool {
	return len(n.children) > 0 && n.children[0].isItem() && n.children[0].field == noField
}

func (n *node) namesReview() bool {
	return n.level == 1 && n.rating.severity == "" && n.id == "" && slices.Contains(words(n.text), "review") && !n.has(placeField)
}

// namesSubject reports whether a short title within the findings, such as "Parser", only groups the list under it.
func (n *node) namesSubject() bool {
	first := slices.IndexFunc(n.children, func(c *node) bool { return c.kind != rule })
	listed := first >= 0 && (n.children[first].isItem() && n.children[first].field == noField || saysNone(n.children[first].text))
	short := n.section.known() && nameOf(n.text).words <= 4 || n.id == "" && nameOf(n.text).words <= 2
	return listed && short && !n.rating.serious() && len(n.locations) == 0 && n.style != item && !fault().MatchString(plain(n.text)) && !harm().MatchString(plain(n.text)) && !n.has(fixField, placeField)
}

var fileCount = regexp.MustCompile(` \((?:\d+|\D*)\)$`)

func (n *node) namesFile() bool {
	return n.rating.severity == "" && n.rest == "" && (n.field == placeField || onlyLocations(fileCount.ReplaceAllString(n.title, "")))
}

func (n *node) namesLine() bool { return n.style == headed && len(n.locations) > 0 && n.namesFile() }

// holdsFindings reports whether what stands directly under a node is marked as findings of its own.
func (n *node) holdsFindings() bool {
	severities := 0
	for _, f := range n.fields() {
		if f.name == "severity" {
			severities++
		}
	}
	if severities != 0 {
		return severities > 1 || n.level == 1 && n.id == "" && n.rating.severity == "" && slices.ContainsFunc(n.children, func(c *node) bool { return c.style == headed && c.field == noField })
	}
	return slices.ContainsFunc(n.children, func(c *node) bool { return c.field == noField && n.yieldsTo(c) })
}

// yieldsTo reports whether a child is more plainly a finding, or a title of findings, than the node itself.
func (n *node) yieldsTo(c *node) bool {
	if n.style == item {
		return c.hasRating() && n.rating.severity == "" && n.rest == "" && (n.namesFile() || n.section.known() && len(n.locations) == 0)
	}
	named := c.id != "" && c.style != item && c.style != leaf && (c.style == headed || c.id[0] > '9' || n.id == "" && len(n.locations) == 0)
	if n.isPlainlyFinding() {
		return n.id == "" && (named && c.style == headed || n.isTierOf(c))
	}
	return c.hasRating() || named || c.namesFile() && c.style >= folded && n.id == ""
}

// isTierOf reports whether a heading such as "P1: This week" stands directly above a finding with an id or a place.
func (n *node) isTierOf(c *node) bool {
	titled := c.bold && c.title != "" && (c.id != "" && c.id[0] > '9' || len(c.locations) > 0 && c.rest == "" && !onlyLocations(c.title))
	tier := nameOf(n.title).words <= 3 || deadline().MatchString(plain(n.title))
	return n.style == headed && c == n.children[0] && titled && len(n.locations) == 0 && tier && !fault().MatchString(plain(n.title)) && !harm().MatchString(plain(n.title))
}

func (n *node) isPlainlyFinding() bool {
	labelled := n.rating.severity != "" && n.title != "" && (n.rating.weight > hint || n.style == rated || n.id != "" || len(n.locations) > 0)
	return labelled || n.id != "" && (len(n.locations) > 0 || n.has(fixField, placeField))
}

// hasRating reports whether a node has a severity, as a label, a sign, a field or the name of a section.
func (n *node) hasRating() bool {
	ofSection := n.section.exact && n.section.rating.weight == scale && n.section.role == findings && n.style == headed
	return n.rating.weight > common && n.led || n.rating.weight == hint && n.style != leaf && n.title != "" || n.has(severityField) || ofSection
}

// sectionAt returns what a title announces, given where it stands.
func (s scope) sectionAt(n *node) section {
	next := n.section
	if next.role == topic && n.level != 1 && praises(n.text) { // "Security: PASS"
		return section{role: note, note: "context"}
	}
	if n.level == 1 && (next.role == topic || next.role == recap && n.namesReview()) || !next.exact && (n.level == 1 || (s.role == note || s.role == coverage) && n.style != headed && next.rating.severity == "" || s.role == findings && next.role != findings && next.role != closed && next.note != "strength") {
		next = section{} // the document's own title, or a subject within the findings
	}
	if next.rating.severity == "" && n.led && !next.exact {
		next.role, next.rating = max(next.role, findings), n.rating
	}
	return next
}

// enter returns the scope under a title.
func (s scope) enter(n *node) scope {
	next := s.sectionAt(n)
	subject := next.role == topic || next.role == risks || next.role == note && nameOf(n.text).words == 1 && among(next.note, "testing|documentation|commits")
	s.title = n
	s.earlier = n.level != 1 && lookingBack().MatchString(plain(opening(n.text))) || s.earlier && !nameOf(n.text).has(func(t term) bool { return t.open || t.phrase == "new" })
	switch {
	case n.namesFile():
		s.places = locationsIn(fileCount.ReplaceAllString(n.title, ""))
		return s
	case !next.known(), s.role == closed && !nameOf(n.text).isOpen() && next.role < coverage && next.role != note, s.role == findings && subject:
		return s
	case s.role == note && (next.role == topic || next.role == risks && s.note == "concern"):
		return s
	case next.role == findings && s.role == findings && next.rating.severity == "":
		return s
	}
	s.repeats = next.role >= recap || s.repeats && (s.role != summary && s.role != verdict || n.style != headed || s.late)
	if next.role == recap && next.rating.weight == hint {
		next.rating = rating{}
	}
	if next.role >= recap && next.role != closed && next.rating.severity != "" {
		next.role = findings
	}
	s.section = next
	return s
}

var pointer = regexp.MustCompile(`(?i)^\W*see [\w ]*(?:below|above)\W*$`)

var tally = regexp.MustCompile(`^\W*\d{1,4}(?:$|\W*(?:[,;|(·•/—–]|- |\.(?:\s|$))|\W*$| (?:\w+ )?(?:` + faultNouns + `|items?|found|total|remaining)\b)`)

// isTally reports whether a line that starts like a finding only says how many there are.
func isTally(n *node) bool {
	text := plain(opening(n.title + " " + n.rest))
	return (n.led || n.field == countField) && (tally.MatchString(text) || saysNone(text) || n.id != "" && n.title == "" && len(n.children) == 0) ||
		n.rating.severity == "" && len(n.text) < 120 && n.text != "" && len(countsIn(plain(n.text))) > 0 && nameOf(n.text).unknown <= 1 ||
		n.led && len(n.text) < 120 && len(n.children) == 0 && nameOf(n.text).unknown == 0 || n.isLegend()
}

// isLegend reports whether a line only lists the words of a scale.
func (n *node) isLegend() bool {
	if n.field != severityField {
		return false
	}
	name := nameOf(n.value)
	return name.pure() && len(slices.DeleteFunc(name.terms, func(t term) bool { return t.weight <= hint })) >= 3
}

// isRemark reports whether a node that may look like a finding is a field, a count, a "None" or an approval.
func (n *node) isRemark(in scope, r rating) bool {
	return n.field != noField && (!n.led || n.rating.severity == "" || n.value == "") || isTally(n) ||
		r.weight <= hint && (saysNone(n.title) || pointer.MatchString(n.text)) ||
		in.role == verdict && !r.serious() && verdictOf(n.title, true) == schemas.Approve
}

func isFinding(n *node, in scope) bool {
	r := n.rating.with(n.statedRating())
	switch {
	case n.isRemark(in, r):
		return false
	case n.isHeader(in):
		return false
	case n.kind == row && n.title == "" && n.rest == "":
		return r.serious()
	case n.style == leaf && n.kind != row && !n.led:
		return r.weight == scale && len(n.locations) > 0 && n.rest == "" && !n.quoted && in.role != note
	case in.role == closed:
		return r.severity != "" || n.isItem() || n.strong() || n.style == headed
	case r.weight > common || n.unknown != "" || n.has(severityField):
		return in.role == findings || n.isRatedFinding(in)
	case in.role == findings:
		return !n.quoted && n.style != leadIn && (r.serious() || !n.approves(in)) && (r.word != "note" || n.style == item || len(n.locations) > 0)
	case r.severity != "" && in.role != note && in.role != coverage && n.kind != row:
		return r.weight == hint && (r.serious() || !praises(n.text) && r.word != "🟢" && (n.led || len(n.locations) > 0)) || r.weight == common && (len(n.locations) > 0 || n.faultWord && n.id != "") && r.word != "note"
	}
	return n.isUnratedFinding(in)
}

// isHeader reports whether a node is data such as "Date: ...", which the priority or the risk beside it does not rate.
func (n *node) isHeader(in scope) bool {
	data := n.style == boldLabel && len(n.locations) == 0 && !n.has(placeField, fixField) || n.object && !n.has(titleField, textField, fixField)
	rated := slices.ContainsFunc(n.fields(), func(f *node) bool {
		return f.field == severityField && (f.name != "priority" || n.object || in.title != nil && in.title.level != 1)
	})
	return data && !rated && in.role != findings && n.rating.severity == "" && n.id == "" && n.statedRating().severity != ""
}

// isUnratedFinding decides outside the sections for findings, by a node's id, fields and shape.
func (n *node) isUnratedFinding(in scope) bool {
	shaped := n.style == headed || n.bold && len(n.locations) > 0 && n.rest == ""
	if shaped && (letterRating(n.id).severity != "" || strings.HasPrefix(n.id, "M-") || strings.HasPrefix(n.id, "L-")) {
		return true
	}
	named := n.faultWord && !n.quoted && (n.id != "" || isLowerCase(n.text) || n.has(titleField, textField) || len(n.locations) > 0)
	described := n.has(fixField) && n.has(placeField, titleField) && n.level != 1
	return in.role != note && in.role != coverage && (named || described || n.namesLine()) && !n.approves(in)
}

// isRatedFinding decides outside the sections for findings, where a severity may also rate a note or a test.
func (n *node) isRatedFinding(in scope) bool {
	located := len(n.locations) > 0 || n.has(placeField)
	if in.role == coverage {
		return n.led && n.kind != row && n.rating.serious()
	}
	if in.role == note && n.depth > 0 && n.marker == noMarker && !n.rating.serious() {
		return false // a remark on the note above
	}
	if in.role == note {
		return n.style == headed || located && (n.led || n.facts.Origin != "" && n.rest == "") || n.led && (n.rating.severity == schemas.Critical || !n.rating.serious())
	}
	aside := n.style == rated && n.rating.word == "important" && !located && !strings.Contains(opening(n.text), "[") && n.id == "" && len(n.children) == 0
	return !aside
}

// approves reports whether an unrated entry only says that something is right.
func (n *node) approves(in scope) bool {
	text := n.text
	if n.style >= folded && len(n.children) > 0 {
		text += " " + n.children[0].text
	}
	if strings.ContainsAny(n.text, "✅✓✔👍") && !strings.ContainsAny(n.text, "❌⚠") && in.rating.severity == "" {
		return true
	}
	return in.rating.severity == "" && n.rating.severity == "" && praises(text) && !fault().MatchString(plain(text)) && !n.has(fixField) && !n.saysItStands()
}
