// Package markdown reads reviews as models and people write them. It nests a text's blocks (tree.go), takes for a
// finding each that has a severity or stands under a title for findings (grammar.go), and then accounts for every
// sign of trouble in the rest (account.go). The words that it knows are in vocabulary.go.
package markdown

import (
	"bytes"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// MaxBytes is the size of the longest text that is read.
const MaxBytes = 4 << 20

const (
	maxFindings = 10_000
	maxIndent   = 128 // of a list item
	maxLines    = 100_000
	maxNesting  = 64
	maxRepairs  = 8
)

// Read reads a review, or a consolidated report as one review for each reviewer that it credits. It returns none
// for a text that shows no sign of being a review.
func Read(data []byte) []schemas.Review {
	if problem := checkLimits(data); problem != nil {
		return []schemas.Review{reading.Failed(*problem)}
	}
	return parse(data, scope{}).reviews()
}

func (d *document) reviews() []schemas.Review {
	if len(d.drafts) > maxFindings {
		return []schemas.Review{reading.Failed(reading.Lostf(0, "more than the limit of %d findings for Markdown", maxFindings))}
	}
	review := schemas.Review{Head: d.reviewedCommit()}
	claims := d.claims()
	kept := d.readFindings(&review, claims)
	var credits [][]string
	for _, draft := range kept {
		review.Findings, credits = append(review.Findings, draft.finding), append(credits, draft.credits)
	}
	review.Verdict = claims.verdict()
	d.readNotes(&review)
	reading.Fail(&review, d.account(review, kept, claims)...)
	if len(review.Findings) == 0 && !d.isReview(claims, review) || d.isOutage(review) || len(review.Problems) == 0 && isChatter(kept, claims) {
		return nil
	}
	reading.Fail(&review, claims.unread(review)...)
	reading.Fail(&review, d.cutOff(review)...)
	if len(review.Findings)+len(review.Problems) == 0 {
		reading.Fail(&review, d.notClean(claims)...)
	}
	return d.byReviewer(review, credits)
}

func checkLimits(data []byte) *schemas.Problem {
	if len(data) > MaxBytes || bytes.Count(data, []byte("\n")) > maxLines {
		return new(reading.Problemf(0, "the text is longer than the limit for Markdown, %d MiB or %d lines", MaxBytes>>20, maxLines))
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		markers := line[:len(line)-len(bytes.TrimLeft(line, " \t>-+*.)0123456789"))]
		depth := bytes.Count(markers, []byte(">"))
		for _, marker := range []string{"-", "+", "*", ".", ")"} {
			depth += bytes.Count(markers, []byte(marker+" ")) + bytes.Count(markers, []byte(marker+"\t"))
		}
		lead := line[:len(line)-len(bytes.TrimLeft(line, " \t>"))]
		if depth > maxNesting || len(markers) > len(lead) && len(lead)+3*bytes.Count(lead, []byte("\t")) > maxIndent {
			return new(reading.Problemf(number, "lists or quotes are nested deeper than the limit of %d levels or %d columns", maxNesting, maxIndent))
		}
	}
	return nil
}

// document is a text sorted into findings and the rest.
type document struct {
	outline
	lines   []string // nil for JSON
	blocks  []block
	roster  []schemas.Reviewer
	foreign bool // it is not in English
}

func parse(data []byte, in scope) *document {
	d := &document{lines: sourceLines(data), foreign: isForeign(data)}
	for repairs := 0; ; repairs++ {
		d.blocks = split(d.lines, d.foreign)
		d.arrange(in)
		if repairs == maxRepairs || !d.repairCode() {
			d.closeEarlierRounds()
			return d
		}
	}
}

func (d *document) arrange(in scope) {
	d.outline, d.roster = outline{}, nil
	consolidated := d.cutAppendix()
	d.walk(buildTree(d.blocks, d.lines, consolidated), in)
}
