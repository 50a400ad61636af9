package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// style is how a block is set off from its neighbours. Writers keep to one style for things of one kind, so a
// block is the sibling of the last one in its style, and otherwise belongs to what stands above it.
type style int

const (
	leaf style = iota
	leadIn
	boldLead  // "**Title** and more"
	boldLabel // "**Title:** and more"
	boldLine
	rated    // "[High] Title"
	numbered // "I1. Title"
	item
	title // a section's name in a line of its own
	folded
	headed
)

// node is a block with those that belong to it.
type node struct {
	block
	head
	style    style
	section  section
	field    field
	name     string // of the field
	value    string
	trailing bool // it follows a list item without being indented, and so may not belong to it
	children []*node
}

// strong reports whether a node looks like the start of a finding.
func (n *node) strong() bool {
	return n.field == noField && n.style > leadIn && n.style < title && (n.bold || n.rating.severity != "" || n.id != "" || len(n.locations) > 0)
}

func (n *node) isNumberedHeading() bool { return n.style == headed && n.id != "" }

func (n *node) isUnderlinedBy(r *node) bool {
	return n.style >= rated && n.style != item && r.first == n.last+1 && len(n.children) == 0
}

func (n *node) isItem() bool { return n.style == item || n.kind == row }

// all returns a node and everything under it, in the order of the text.
func (n *node) all() []*node {
	nodes := []*node{n}
	for _, c := range n.children {
		nodes = append(nodes, c.all()...)
	}
	return nodes
}

func newNode(b block, consolidated bool) *node {
	n := &node{block: b}
	if b.kind == code || b.kind == rule || b.kind == foldEnd {
		return n
	}
	n.head = parseHead(b, consolidated)
	n.field, n.name, n.value = parseField(b.text)
	// "issue (blocking): ..." and "suggestion: ..." are comments of their own.
	if n.led && n.value != "" && (isLowerCase(b.text) && !b.afterField || n.field == titleField && n.rating.severity != "") {
		n.field = noField
	}
	if n.field == severityField && n.marker == ordered && isLabel(nameOf(firstClause(n.value))) { // "1. Severity: High — a.go:3"
		b.text = strings.Replace(n.value, "**", "", strings.Count(n.value, "**")%2)
		n.head, n.field = parseHead(b, consolidated), noField
	}
	if n.title == "" && n.marker == noMarker && closingTag.FindString(b.text) == b.text && b.kind == prose {
		return &node{block: b} // a tag of the finding above
	}
	hasName := n.id != "" && (n.faultWord || n.id[0] > '9') || len(n.locations) > 0 && n.locations[0].Line > 0 && onlyLocations(n.title)
	single := !strings.Contains(b.text, "\n") && n.rest == ""
	if !hasName && (b.kind != prose || single && (n.field != noField || verdictOf(b.text, true) != schemas.Approve) && (isTitleLine(b.text) || leadsIn(b.text) && !n.led)) {
		n.section = sectionOf(b.text)
	}
	n.style = n.styleOf(single)
	return n
}

func (n *node) styleOf(single bool) style {
	s := n.section
	switch {
	case n.kind == foldStart:
		return folded
	case n.marker != noMarker:
		return item
	case n.kind == heading && !n.quoted:
		return headed
	case s.exact || s.role == closed && allMended().MatchString(plain(n.text)) || (s.role == findings || s.role == risks) && !n.led && n.id == "" && (s.rating.severity != "" || leadsIn(n.text) || nameOf(n.text).words <= 3):
		return title
	case n.field != noField:
		return leaf
	case n.id != "":
		return numbered
	case n.led || n.rating.severity != "" && sign.MatchString(n.text) || n.lines != "":
		return rated
	case n.kind == heading || n.bold && single:
		return boldLine
	case n.bold && strings.Contains(opening(n.text), ":**"):
		return boldLabel
	case n.bold:
		return boldLead
	case leadsIn(n.text):
		return leadIn
	}
	return leaf
}

// builder nests blocks. open runs from the root to the last node that may take children.
type builder struct{ open []*node }

func buildTree(blocks []block, lines []string, consolidated bool) *node {
	root := &node{style: headed}
	t := builder{open: []*node{root}}
	var header []string
	for i, b := range blocks {
		if b.kind != row {
			header = nil
		}
		switch {
		case b.kind == foldEnd:
			if at := t.find(headed+1, func(n *node) bool { return n.style == folded }); at > 0 {
				t.open = t.open[:at]
			}
		case b.kind == row && isDelimiter(b.text):
		case b.kind == row && i+1 < len(blocks) && blocks[i+1].kind == row && isDelimiter(blocks[i+1].text) && !isPair(cells(b.text)):
			header = cells(b.text)
		case b.kind == row:
			t.add(rowNode(b, header))
		default:
			if t.fillField(b) {
				continue
			}
			n := newNode(b, consolidated)
			n.takeNumber(lines)
			t.rateAbove(n, i+1 < len(blocks) && (blocks[i+1].marker != noMarker || blocks[i+1].kind == rule && blocks[i+1].first == b.last+1))
			t.add(n)
		}
	}
	return root
}

var itemNumber = regexp.MustCompile(`^[\s>]*(\d{1,9})[.)] `)

// takeNumber uses the number that was written, also where no blank line makes the block a list item.
func (n *node) takeNumber(lines []string) {
	if n.kind != prose || n.marker == bullet {
		return
	}
	if m := itemNumber.FindStringSubmatch(opening(lines[n.first-1])); m != nil && (n.marker == ordered || n.id == m[1]) {
		if n.marker == noMarker {
			n.depth, n.list = max(n.depth, 1), 0
		}
		n.number, _ = strconv.Atoi(m[1])
		n.marker, n.style = ordered, item
	}
}

// fillField takes a short block for the value of a name that stands alone above it, as "High" under "Severity".
func (t *builder) fillField(b block) bool {
	top := t.top()
	if top.value != "" || len(top.children) > 0 || b.kind != prose || b.marker != noMarker {
		return false
	}
	rates := top.field == severityField && !strings.Contains(firstClause(b.text), ":") || b.closing && strings.HasSuffix(top.name, "risk") && nameOf(b.text).words == 1
	if rates && isLabel(nameOf(firstClause(b.text))) || top.field == placeField && onlyLocations(b.text) {
		top.value, top.last = b.text, b.last
		return true
	}
	return false
}

// rateAbove turns a line such as "**High severity**" under a finding's title into a field.
func (t *builder) rateAbove(n *node, listFollows bool) {
	top := t.top()
	if n.kind == prose && n.marker == noMarker && len(top.children) == 0 && top.text != "" && !top.section.known() && top.level != 1 && top.depth == n.depth && !listFollows {
		if name := nameOf(n.text); isLabel(name) && name.words <= 4 && !strings.ContainsAny(n.text, ":(") && !strings.HasSuffix(strings.ToLower(strings.Trim(n.text, "*_")), "s") {
			n.field, n.name, n.value, n.style, n.section = severityField, "severity", n.text, leaf, section{}
		}
	}
}

func (t *builder) top() *node { return t.open[len(t.open)-1] }

func (t *builder) closeWhile(test func(*node) bool) {
	for len(t.open) > 1 && test(t.top()) {
		t.open = t.open[:len(t.open)-1]
	}
}

// find returns the index of the innermost open node that passes a test, or -1. It stops at the first of style limit or above.
func (t *builder) find(limit style, test func(*node) bool) int {
	for i := len(t.open) - 1; i > 0 && t.open[i].style < limit; i-- {
		if test(t.open[i]) {
			return i
		}
	}
	return -1
}

// closeSibling closes the first open node that passes one of the tests, tried in their order.
func (t *builder) closeSibling(limit style, tests ...func(*node) bool) bool {
	for _, test := range tests {
		if at := t.find(limit, test); at > 0 {
			t.open = t.open[:at]
			return true
		}
	}
	return false
}

func (t *builder) add(n *node) {
	switch {
	case n.style == headed:
		t.closeWhile(func(o *node) bool {
			return o.style != folded && (o.style != headed || o.level >= n.level) && !o.adopts(n)
		})
	case n.kind == rule:
		t.closeWhile(func(o *node) bool { return o.style < title && n.depth == 0 && !o.isUnderlinedBy(n) })
	case n.style == item:
		t.placeItem(n)
	case n.depth > 0:
		t.closeWhile(func(o *node) bool {
			return o.depth > n.depth || o.depth == n.depth && o.style < item && (n.style != leaf || o.style == leadIn)
		})
	default:
		t.placeParagraph(n)
	}
	t.top().children = append(t.top().children, n)
	if n.style != leaf && len(t.open) < 2*maxNesting {
		t.open = append(t.open, n)
	}
}

// adopts reports whether an empty section takes a heading that its writer forgot to put a level lower.
func (n *node) adopts(next *node) bool {
	if !n.section.exact || n.style == headed && n.level != next.level || len(n.children) > 0 && (n.children[0].style != next.style || n.children[0].level != next.level) {
		return false
	}
	if n.section.role == note {
		return next.section.role == risks && n.section.note == "concern" || next.section.note == "strength"
	}
	return n.section.role == findings && !next.section.known() && next.style == headed && (n.section.rating.severity != "" || next.id != "") && (len(n.children) == 0 || next.id != "")
}

func (t *builder) placeItem(n *node) {
	t.closeWhile(func(o *node) bool {
		return o.depth > n.depth || o.depth == n.depth && o.style < folded && (o.style != item || n.depth > 1 && (o.marker != ordered || n.marker == ordered || n.strong()))
	})
	if n.depth > 1 {
		return
	}
	alike := func(o *node) bool { return o.style == item && o.marker == n.marker }
	follows := func(o *node) bool { return alike(o) && n.marker == ordered && o.number == n.number-1 }
	if !t.closeSibling(title,
		func(o *node) bool { return follows(o) && o.bold == n.bold },
		follows,
		func(o *node) bool { return alike(o) && o.list == n.list },
		func(o *node) bool {
			return alike(o) && n.strong() && o.bold == n.bold && (len(n.locations) > 0 || len(o.locations) == 0 && n.marker == bullet)
		},
		func(o *node) bool { return o.style == numbered && n.id != "" && (o.id[0] > '9') == (n.id[0] > '9') },
	) {
		t.closeWhile(func(o *node) bool { return o.style == item && !o.strong() && o.marker != ordered })
	}
}

func (t *builder) placeParagraph(n *node) {
	t.closeWhile(func(o *node) bool { return o.style < folded && (o.depth > 1 || o.depth == 1 && o.style != item) })
	if len(t.open) > 2 && t.top().style == item && t.open[len(t.open)-2].style < title {
		t.open = t.open[:len(t.open)-1] // a list within a paragraph's text has ended
	}
	if n.style == title && t.staysInFinding(n) {
		n.style, n.section = leadIn, section{}
	}
	switch {
	case n.style == title || n.style == folded && n.section.known():
		if !t.top().adopts(n) && !t.closeSibling(folded, func(o *node) bool { return o.style == title && !o.adopts(n) }) {
			t.closeWhile(func(o *node) bool { return o.style < title })
		}
	case n.field == verdictField && n.depth == 0, n.kind == row && t.top().style == item && !t.top().strong():
		t.closeWhile(func(o *node) bool { return o.style == item || o.style == leadIn })
	case n.style == leaf || n.style == folded:
		t.closeWhile(func(o *node) bool {
			return o.style == leadIn && n.kind == prose || o.style == item && o.field != noField
		})
	default:
		t.placeMarked(n)
	}
	n.trailing = t.top().style == item
}

// placeMarked places a paragraph that starts with an id, a label or bold text, or that leads in to a list.
func (t *builder) placeMarked(n *node) {
	if n.style == numbered {
		if !t.closeSibling(title, func(o *node) bool { return o.style == numbered && (o.id[0] > '9') == (n.id[0] > '9') }) {
			t.closeWhile(func(o *node) bool { return o.style < title && o.style != boldLine })
		}
		return
	}
	lastNumbered := t.find(title, func(o *node) bool { return o.style == numbered })
	if t.closeSibling(title, func(o *node) bool {
		return o.style == n.style && (n.style == leadIn || lastNumbered < slices.Index(t.open, o))
	}) {
		return
	}
	endsList := n.style == rated || n.bold && len(n.locations) > 0 && n.rest == "" && len(n.title) < 150
	t.closeWhile(func(o *node) bool {
		return o.style < n.style && o.style < boldLine || o.style == item && (endsList || !o.strong() && o.marker == bullet)
	})
}

// staysInFinding tells a section's name from the same word as a lead-in within a finding, such as "Suggestions:".
func (t *builder) staysInFinding(n *node) bool {
	if t.find(title, func(o *node) bool { return o.strong() || o.marker == ordered }) < 0 || n.section.rating.serious() && n.section.exact || n.section.role == verdict && n.field != fixField {
		return false
	}
	outer := t.open[max(t.find(headed+1, func(o *node) bool { return o.style >= title }), 0)]
	switch {
	case n.field != noField && n.section.role != summary:
		return true
	case !n.section.exact:
		return outer.section.rating.serious() && n.section.rating.severity != schemas.Suggestion || n.section.rating.severity == "" && t.find(title, func(o *node) bool { return o.style == numbered }) > 0
	case outer.style == title:
		return leadsIn(n.text) && !leadsIn(outer.text) && n.section.role != findings
	}
	return outer.section.rating.serious() && nameOf(n.text).words == 1 && (leadsIn(n.text) || n.section.role == note)
}
