// Package reading holds what the readers of all formats share. A reader leaves the file's name, and the
// reviewer's if the document has none, for package format to fill in.
package reading

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// MaxResults is the number of findings that one file may hold.
const MaxResults = 200_000

// maxProblems keeps a document in which everything is wrong from flooding the report.
const maxProblems = 50

// Problemf describes a fault at a line, or in the whole document if line is 0.
func Problemf(line int, format string, args ...any) schemas.Problem {
	return schemas.Problem{Line: line, Message: text.Clip(text.Line(fmt.Sprintf(format, args...)), 1000)}
}

// Lostf describes a finding that could not be read.
func Lostf(line int, format string, args ...any) schemas.Problem {
	problem := Problemf(line, format, args...)
	problem.LostFinding = true
	return problem
}

// Fail marks a review as failed. Its findings stay.
func Fail(review *schemas.Review, problems ...schemas.Problem) {
	for _, problem := range problems {
		review.Status = schemas.Failed
		if len(review.Problems) < maxProblems {
			review.Problems = append(review.Problems, problem)
			continue
		}
		lost := problem.LostFinding || review.Problems[len(review.Problems)-1].LostFinding
		review.Problems = append(review.Problems[:maxProblems], schemas.Problem{Message: "further problems are not listed", LostFinding: lost})
	}
}

// Failed is the review of a document that could not be read.
func Failed(problems ...schemas.Problem) schemas.Review {
	var review schemas.Review
	Fail(&review, problems...)
	return review
}

// FailedTool is Failed for a linter's report.
func FailedTool(problem schemas.Problem) []schemas.Review {
	review := Failed(problem)
	review.Reviewer.Kind = schemas.KindTool
	return []schemas.Review{review}
}

var longWord = regexp.MustCompile(`[A-Za-z0-9]{16,}`)

// Quote shows a piece of a document in a message, without what looks like a key. The document may be a secret
// scanner's report, and one that was not read names no line for the engine to mask.
func Quote(s string) string {
	return strconv.Quote(text.Clip(longWord.ReplaceAllStringFunc(text.Clip(s, 200), func(word string) string {
		if strings.ContainsAny(word, "0123456789") {
			return "[mask]"
		}
		return word
	}), 80))
}

// Lines turns offsets into line numbers, in linear time when they are asked for in order.
type Lines struct {
	Data   []byte
	offset int
	breaks int
}

// At returns the line that holds the byte at offset, counted from 1.
func (l *Lines) At(offset int) int {
	offset = min(max(offset, 0), len(l.Data))
	if offset < l.offset {
		l.breaks -= bytes.Count(l.Data[offset:l.offset], []byte("\n"))
	} else {
		l.breaks += bytes.Count(l.Data[l.offset:offset], []byte("\n"))
	}
	l.offset = offset
	return l.breaks + 1
}

// Unrated is the original word of a finding that its writer gave no severity. Such a finding is important.
const Unrated = "unrated"
