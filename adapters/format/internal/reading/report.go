package reading

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Tool returns a tool's review with no findings yet.
func Tool() schemas.Review {
	return schemas.Review{Reviewer: schemas.Reviewer{Kind: schemas.KindTool}}
}

// TooMany describes a report with more than MaxResults results.
func TooMany() schemas.Problem {
	return Lostf(0, "more than the limit of %d results; split the report", MaxResults)
}

// Code shows a tool's output in a finding's body, where it would else be taken for Markdown.
func Code(output string) string {
	const shown = 8000
	if output = strings.Trim(output, "\r\n"); strings.TrimSpace(output) == "" {
		return ""
	}
	if len(output) > shown {
		output = strings.ToValidUTF8(output[:shown], "") + "…"
	}
	return fenced(output)
}

func fenced(code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += fence
	}
	return fence + "\n" + code + "\n" + fence
}

// EachOf reads a report that is one JSON array. read returns an element's findings, and what is wrong with it.
func EachOf[T any](data []byte, read func(T) (findings []schemas.Finding, fault string)) []schemas.Review {
	var list List[T]
	if problem := Unmarshal(data, &list); problem != nil {
		problem.LostFinding = problem.LostFinding || bytes.Contains(data, []byte(`"severity"`))
		return FailedTool(*problem)
	}
	if list == nil {
		return FailedTool(Problemf(0, "expected a list"))
	}
	review, lines := Tool(), &Lines{Data: data}
	for _, entry := range list {
		if entry.Err != nil {
			Fail(&review, entry.Lost(lines))
			continue
		}
		findings, fault := read(entry.Value)
		if fault != "" {
			Fail(&review, Lostf(lines.At(entry.Offset), "%s", fault))
		}
		if review.Findings = append(review.Findings, findings...); len(review.Findings) > MaxResults {
			return FailedTool(TooMany())
		}
	}
	return []schemas.Review{review}
}

// FailedTest is the finding for a test that failed.
func FailedTest(name, output string, at schemas.Location) schemas.Finding {
	f := schemas.Finding{Title: name + " failed", Body: Code(output), Locations: []schemas.Location{at}, Facts: schemas.Facts{Category: schemas.TestFailure}}
	f.Severity, f.OriginalSeverity = ToolSeverity("error")
	return Fit(f)
}

var escapeCodes = regexp.MustCompile("\x1b(?:\\[[0-9;?]*[A-Za-z]|\\][^\x07\x1b\n]*(?:\x07|\x1b\\\\)|\\(B)")

// Uncoloured returns a text without the codes that a terminal reads.
func Uncoloured(data []byte) []byte { return escapeCodes.ReplaceAll(data, nil) }

// PastedText is Uncoloured with plain spaces for the no-break ones that copying from a web page leaves.
func PastedText(data []byte) string {
	return strings.ReplaceAll(string(Uncoloured(data)), "\u00a0", " ")
}
