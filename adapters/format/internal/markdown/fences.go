package markdown

import (
	"regexp"
	"slices"
	"strings"
)

var hiddenFinding = regexp.MustCompile(`(?m)^(?:#+ )?(?:\*\*[CIS]\d+\. |[CIS]?\d+\. \*\*.*\*\* — )|^#{2,5} (?:Critical|Important) Issues\n+\W{0,3}[CI]?\d`)

// repairFence removes a fence that hides findings: one around the whole review, or the stray one that is left
// when quoted code holds a fence of its own.
func (d *document) repairFence() bool {
	if d.unwrap() {
		return true
	}
	hasHeadings := slices.ContainsFunc(d.blocks, func(b block) bool { return b.kind == heading })
	for _, b := range d.blocks {
		if b.fenced && (b.language == "" || among(b.language, "markdown|md") && !hasHeadings) && hiddenFinding.MatchString(b.text) {
			// If code opens inside, the fence that seems to close this block closes that code.
			if !b.unclosed && (strings.Contains(d.lines[b.first-1], "````") || !slices.ContainsFunc(strings.Split(b.text, "\n"), isFence)) {
				d.lines[b.last-1] = ""
			}
			d.lines[b.first-1] = ""
			return true
		}
	}
	return false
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
