package markdown

import (
	"regexp"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxNotes = 1000

var (
	commit     = regexp.MustCompile(`^\W*([0-9a-f]{7,64})\b`)
	statusMark = regexp.MustCompile(`\s+[—–-]\s+|:\s+|\s*\|\s*`)
	notRead    = regexp.MustCompile(`(?i)^\W*(?:skipped|unreviewed|not (?:reviewed|read|examined|covered|checked))`)
	partlyRead = regexp.MustCompile(`(?i)^\W*(?:partial|partly|skimmed)`)
)

// readNotes adds the summary, the notes and the coverage to a review.
func (d *document) readNotes(review *schemas.Review) {
	for parts := d.parts; len(parts) > 0; {
		in := parts[0].in
		var nodes []*node
		for ; len(parts) > 0 && parts[0].in.title == in.title; parts = parts[1:] {
			if p := parts[0]; p.field == titleField && p.name == "summary" && p.node != in.title && review.Summary == "" {
				review.Summary = reading.Text(p.value)
			} else if p.node != in.title && p.text != "" {
				nodes = append(nodes, p.node)
			}
		}
		switch {
		case in.role == summary && review.Summary == "":
			review.Summary = reading.Text(source(d.lines, nodes))
		case in.role == coverage:
			for _, n := range nodes {
				review.Coverage = append(review.Coverage, coverageOf(n.block)...)
			}
		case in.role == note:
			d.addNotes(review, in.note, nodes)
		case in.role == risks:
			d.addNotes(review, "concern", nodes)
		case in.rating.severity == schemas.Suggestion:
			d.addNotes(review, "context", nodes)
		}
	}
	review.Notes = review.Notes[:min(len(review.Notes), maxNotes)]
	review.Coverage = review.Coverage[:min(len(review.Coverage), maxLines)]
}

// addNotes makes a note of each list item, and of each run of other blocks.
func (d *document) addNotes(review *schemas.Review, section string, blocks []*node) {
	for len(blocks) > 0 && len(review.Notes) < maxNotes {
		first, n := blocks[0], 1
		for n < len(blocks) && (blocks[n].depth > 0) == (first.depth > 0) && (blocks[n].depth != 1 || blocks[n].marker == noMarker) {
			n++
		}
		text := source(d.lines, blocks[:n])
		if first.marker != noMarker && first.kind == prose {
			text = reading.Paragraphs(first.text, source(d.lines, blocks[1:n]))
		}
		if text = reading.Text(text); text != "" && (len(text) > 40 || !saysNone(text)) {
			review.Notes = append(review.Notes, schemas.Note{Section: section, Text: text})
		}
		blocks = blocks[n:]
	}
}

// coverageOf reads a list item or a table row such as "`a.go` — Reviewed, no issues".
func coverageOf(b block) []schemas.Coverage {
	if b.kind == code || b.marker == noMarker && !strings.HasPrefix(b.text, "|") && !strings.HasPrefix(b.text, "`") {
		return nil
	}
	text := strings.Trim(b.text[:min(len(b.text), maxHead)], "| ")
	files, status := text, ""
	if m := statusMark.FindStringIndex(maskCode(text)); m != nil {
		files, status = text[:m[0]], text[m[1]:]
	}
	entry := schemas.Coverage{Status: "reviewed", Note: reading.Text(strings.ToValidUTF8(strings.ReplaceAll(status, "**", ""), ""))}
	if notRead.MatchString(status) || status == "" && strings.Contains(strings.ToLower(files), "not reviewed") {
		entry.Status = "skipped"
	} else if partlyRead.MatchString(status) {
		entry.Status = "partial"
	}
	var entries []schemas.Coverage
	for _, l := range locationsIn(files) {
		if entry.Path = l.Path; len(l.Path) <= reading.MaxPath {
			entries = append(entries, entry)
		}
	}
	return entries
}

// reviewedCommit returns the commit that the header says was reviewed, or "".
func (d *document) reviewedCommit() string {
	for _, p := range d.parts {
		if p.in.role == findings {
			break
		}
		if m := commit.FindStringSubmatch(p.value); m != nil && p.field == commitField {
			return m[1]
		}
	}
	return ""
}
