// Package markdown reads reviews that are written as Markdown: sections by severity, with numbered findings.
package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/adapters/text"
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

// Read reads a review, or a consolidated report as one review for each reviewer that it credits. structured says
// whether the text has any finding or section for findings; without one, the review is failed.
func Read(data []byte) (reviews []schemas.Review, structured bool) {
	if problem := checkLimits(data); problem != nil {
		return []schemas.Review{reading.Failed(*problem)}, len(bytes.TrimSpace(data)) > 0
	}
	d := parse(data)
	review := schemas.Review{Head: d.reviewedCommit()}
	credits := d.readFindings(&review)
	if len(credits) > maxFindings {
		return []schemas.Review{reading.Failed(reading.Lostf(0, "more than the limit of %d findings for Markdown", maxFindings))}, true
	}
	if _, objects := d.objection(); objects {
		review.Verdict = schemas.RequestChanges
	}
	d.readNotes(&review)
	structured = len(review.Findings)+len(review.Problems) > 0 || slices.ContainsFunc(d.parts, func(p *part) bool {
		return p.severity != "" || p.none
	})
	if structured {
		reading.Fail(&review, d.strays(review.Findings)...)
		reading.Fail(&review, d.faults(len(review.Findings)+len(review.Problems))...)
	} else {
		review = reading.Failed(reading.Problemf(0, "%s", noReview(data)))
	}
	return d.byReviewer(review, credits), structured
}

func noReview(data []byte) string {
	start := string(data[:min(len(data), 1000)])
	return "the text is no review: it has no review document, no finding, and no \"None.\" under Critical and Important headings; it starts " +
		reading.Quote(text.Squeeze(start))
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

// document is a text sorted into sections.
type document struct {
	lines  []string
	blocks []block
	parts  []*part
	roster []schemas.Reviewer
}

func parse(data []byte) *document {
	d := &document{lines: strings.Split(string(data), "\n")}
	d.blocks = split(data, d.lines)
	for range maxRepairs {
		if !d.repairFence() {
			break
		}
		d.blocks = split([]byte(strings.Join(d.lines, "\n")), d.lines)
	}
	consolidated := d.cutAppendix()
	d.parts = outline(d.blocks, consolidated)
	return d
}

// readFindings adds the findings to a review, and returns who is credited with each.
func (d *document) readFindings(review *schemas.Review) (credits [][]string) {
	listed := map[string]bool{}
	for _, p := range d.parts {
		for _, draft := range p.drafts {
			if p.role == findings {
				listed[draft.title], listed[draft.id] = true, draft.lettered != ""
			}
		}
	}
	for _, p := range d.parts {
		for _, draft := range p.drafts {
			if p.role != findings && (listed[draft.id] || listed[draft.title]) {
				continue // a summary repeats it
			}
			if f, problem := draft.finding(d.lines); problem != nil {
				reading.Fail(review, *problem)
			} else {
				review.Findings, credits = append(review.Findings, f), append(credits, draft.credits)
			}
		}
	}
	return credits
}
