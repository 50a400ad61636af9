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
		case !p.fenced && (p.in.role == findings || p.in.role == risks || holdsReview(p.text, false)):
			d.restoreList(p.block)
			repaired = true
		case p.fenced && among(p.language, "|markdown|md|text|txt|plaintext") && !d.hasSerious() && holdsReview(p.text, len(d.drafts) == 0 && (p.language == "markdown" || p.last == d.blocks[len(d.blocks)-1].last)):
			d.removeFence(p.block)
			repaired = true
		}
	}
	return repaired
}

func (d *document) hasSerious() bool {
	return slices.ContainsFunc(d.drafts, func(f *draft) bool { severity, _ := f.severity(); return serious(severity) && !f.in.repeats })
}

// holdsReview reports whether code has a finding or an objection, or if clean is set, says that there is none.
func holdsReview(text string, clean bool) bool {
	inner := &document{lines: strings.Split(text, "\n")}
	for i, line := range inner.lines {
		inner.lines[i] = strings.TrimLeft(line, " \t")
	}
	inner.blocks = split(inner.lines)
	inner.arrange(scope{})
	c := inner.claims()
	return slices.ContainsFunc(inner.drafts, func(f *draft) bool { return f.rating.with(f.statedRating()).with(f.in.rating).weight > common }) ||
		c.objection != nil && c.objection.field == verdictField || clean && (c.cleared || c.approval != nil && c.approval.field == verdictField)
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
