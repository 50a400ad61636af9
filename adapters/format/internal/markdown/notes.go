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
	for _, p := range d.parts {
		switch {
		case p.role == summary && review.Summary == "":
			review.Summary = reading.Text(source(d.lines, p.blocks))
		case p.role == coverage:
			for _, b := range p.blocks {
				review.Coverage = append(review.Coverage, coverageOf(b)...)
			}
		case p.role == note:
			d.addNotes(review, p.note, p.blocks)
		case p.severity == schemas.Suggestion:
			d.addNotes(review, "context", p.blocks)
		}
	}
	review.Coverage = review.Coverage[:min(len(review.Coverage), maxLines)]
}

// addNotes makes a note of each list item, and of each run of other blocks.
func (d *document) addNotes(review *schemas.Review, section string, blocks []block) {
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
	if b.kind != prose || b.marker == noMarker && !strings.HasPrefix(b.text, "|") && !strings.HasPrefix(b.text, "`") {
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
		if p.role == findings {
			break
		}
		for _, b := range p.blocks {
			if name, value := fieldOf(b); among(name, "review sha|reviewed commit") {
				if m := commit.FindStringSubmatch(value); m != nil {
					return m[1]
				}
			}
		}
	}
	return ""
}
