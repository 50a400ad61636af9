package markdown

import (
	"regexp"
	"slices"
	"strings"
)

var hiddenFinding = regexp.MustCompile(`(?m)^(?:#+ )?(?:\*\*[CIS]\d+\. |[CIS]?\d+\. \*\*.*\*\* — )|^#{2,5} (?:Critical|Important) Issues\n+\W{0,3}[CI]?\d`)

// repairCode turns into text the first code that hides a review or a part of one: a fence around it, the stray
// fence that is left when quoted code holds one of its own, or a list that lost its marks when it was pasted.
func (d *document) repairCode() bool {
	if d.unwrap() {
		return true
	}
	hasHeadings := slices.ContainsFunc(d.blocks, func(b block) bool { return b.kind == heading })
	for _, b := range d.blocks {
		if b.fenced && (b.language == "" || among(b.language, "markdown|md") && !hasHeadings) && hiddenFinding.MatchString(b.text) {
			d.removeFence(b)
			return true
		}
	}
	repaired := false
	for _, p := range d.parts {
		switch {
		case p.kind != code:
		case !p.fenced && (p.in.role == findings || p.in.role == risks || parseCode(p.text).raisesAnything()):
			d.restoreList(p.block)
			repaired = true
		case p.isFencedProse() && !d.hasSerious && d.hidesReview(p.block):
			d.removeFence(p.block)
			repaired = true
		}
	}
	return repaired || d.repairCodeInSuggestions()
}

// repairCodeInSuggestions frees a blocker from a fence that follows a suggestion, and so seems to be its quote.
func (d *document) repairCodeInSuggestions() bool {
	if d.hasSerious {
		return false
	}
	for _, f := range d.drafts {
		for _, n := range f.all() {
			if n.isFencedProse() && slices.ContainsFunc(parseCode(n.text).drafts, func(f *draft) bool { return f.led && f.rating.serious() && f.rating.weight > common }) {
				d.removeFence(n.block)
				return true
			}
		}
	}
	return false
}

func (b block) isFencedProse() bool {
	return b.fenced && among(b.language, "|markdown|md|text|txt|plaintext")
}

// hidesReview reports whether a fence holds a review. A clean one counts only if it cannot be a mere quote.
func (d *document) hidesReview(b block) bool {
	inner := parseCode(b.text)
	if inner.raisesAnything() {
		return true
	}
	c := inner.claims()
	isAnswer := len(d.drafts) == 0 && (b.language == "markdown" || b.closing)
	return isAnswer && (c.cleared || c.approval != nil && c.approval.field == verdictField)
}

// parseCode reads the inside of a code block as a review.
func parseCode(text string) *document {
	inner := &document{lines: strings.Split(text, "\n")}
	for i, line := range inner.lines {
		inner.lines[i] = strings.TrimLeft(line, " \t")
	}
	inner.blocks = split(inner.lines, false)
	inner.arrange(scope{})
	return inner
}

// raisesAnything reports whether there is a plainly rated finding, or a verdict that objects.
func (d *document) raisesAnything() bool {
	if slices.ContainsFunc(d.drafts, func(f *draft) bool { return f.rating.with(f.statedRating()).with(f.in.rating).weight > common }) {
		return true
	}
	c := d.claims()
	return c.objection != nil && c.objection.field == verdictField
}

func (d *document) removeFence(b block) {
	// If code opens inside, the fence that seems to close this block closes that code.
	if !b.unclosed && (strings.Contains(d.lines[b.first-1], "````") || !slices.ContainsFunc(strings.Split(b.text, "\n"), isFence)) {
		d.lines[b.last-1] = ""
	}
	d.lines[b.first-1] = ""
}

func (d *document) restoreList(b block) {
	indent := indentOf(d.lines[b.first-1])
	for i := b.first - 1; i < b.last; i++ {
		line := d.lines[i][min(indent, indentOf(d.lines[i])):]
		if line != "" && indentOf(line) == 0 && !strings.ContainsAny(line[:1], "-*+#|0123456789") {
			line = "- " + line
		}
		d.lines[i] = line
	}
}

// unwrap removes a pair of fences that open and close the whole text.
func (d *document) unwrap() bool {
	if len(d.blocks) == 0 {
		return false
	}
	first, last := d.blocks[0], d.blocks[len(d.blocks)-1]
	if !first.fenced || !among(first.language, "|markdown|md|text") || first.first == last.last || !isFence(d.lines[last.last-1]) {
		return false
	}
	if len(d.blocks) > 1 && !last.unclosed { // with fences inside, the closing one looks like an opening one
		return false
	}
	d.lines[first.first-1], d.lines[last.last-1] = "", ""
	return true
}
