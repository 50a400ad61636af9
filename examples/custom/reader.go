package main

import (
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// readNotes reads a person's notes, with one "SEVERITY: TITLE" on each line. A line that it cannot read fails the
// review, so that a mistake is never a pass.
func readNotes(file string, data []byte) []schemas.Review {
	review := schemas.Review{Reviewer: schemas.Reviewer{Kind: schemas.KindHuman}}
	for i, line := range strings.Split(string(data), "\n") {
		word, title, _ := strings.Cut(line, ":")
		severity, known := schemas.ParseSeverity(word)
		switch title = strings.TrimSpace(title); {
		case known && title != "":
			review.Findings = append(review.Findings, schemas.Finding{Severity: severity, Title: title})
		case strings.TrimSpace(line) != "":
			review.Status = schemas.Failed
			review.Problems = append(review.Problems, schemas.Problem{File: file, Line: i + 1, Message: "expected SEVERITY: TITLE", LostFinding: true})
		}
	}
	return []schemas.Review{review}
}
