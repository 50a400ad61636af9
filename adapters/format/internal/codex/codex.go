// Package codex reads the JSON that Codex's review mode writes.
package codex

import (
	"errors"
	"fmt"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

type document struct {
	Findings    reading.List[finding] `json:"findings"`
	Correctness string                `json:"overall_correctness"`
	Explanation string                `json:"overall_explanation"`
}

type finding struct {
	Title      string       `json:"title"`
	Body       string       `json:"body"`
	Confidence *float64     `json:"confidence_score"`
	Priority   *reading.Int `json:"priority"`
	Location   struct {
		Path  string `json:"absolute_file_path"`
		Range struct {
			Start reading.Int `json:"start"`
			End   reading.Int `json:"end"`
		} `json:"line_range"`
	} `json:"code_location"`
}

// Read reads one review.
func Read(data []byte) schemas.Review {
	var doc document
	if problem := reading.Unmarshal(data, &doc); problem != nil {
		return reading.Failed(*problem)
	}
	review := schemas.Review{Summary: reading.Text(doc.Explanation)}
	lines := &reading.Lines{Data: data}
	for _, entry := range doc.Findings {
		if entry.Err != nil {
			reading.Fail(&review, entry.Lost(lines))
		} else if f, err := entry.Value.convert(); err != nil {
			reading.Fail(&review, reading.Lostf(lines.At(entry.Offset), "%v", err))
		} else {
			review.Findings = append(review.Findings, f)
		}
	}
	verdict := strings.ToLower(strings.Trim(doc.Correctness, " .\n"))
	review.Verdict = map[string]string{"patch is correct": schemas.Approve, "patch is incorrect": schemas.RequestChanges}[verdict]
	switch {
	case doc.Findings == nil:
		reading.Fail(&review, reading.Problemf(0, "the review has no list of findings"))
	case len(doc.Findings) > 0 || review.Verdict == schemas.Approve:
	case review.Verdict == schemas.RequestChanges:
		reading.Fail(&review, reading.Lostf(0, "the review calls the patch incorrect but lists no finding: %s", reading.Quote(doc.Explanation)))
	default:
		reading.Fail(&review, reading.Problemf(0, `the review has no findings, and its overall_correctness is %s, not "patch is correct"`, reading.Quote(doc.Correctness)))
	}
	return review
}

func (f finding) convert() (schemas.Finding, error) {
	title, priority := cutPriority(f.Title)
	if f.Priority != nil {
		if *f.Priority < 0 || *f.Priority > 3 {
			return schemas.Finding{}, fmt.Errorf("the finding %s has the priority %d; expected 0 to 3", reading.Quote(title), *f.Priority)
		}
		// Where the title and the field disagree, the worse one counts.
		if stated := fmt.Sprintf("p%d", *f.Priority); priority == "" || stated < priority {
			priority = stated
		}
	}
	body := f.Body
	if title == "" {
		title, body = strings.TrimSpace(body), ""
	}
	if title == "" {
		return schemas.Finding{}, errors.New("a finding has neither a title nor a body")
	}
	severity, stated := schemas.ParseSeverity(priority)
	if !stated {
		severity = schemas.Important // Codex may leave the priority out, and it lists only bugs
	}
	if f.Confidence != nil && (*f.Confidence < 0 || *f.Confidence > 1) {
		f.Confidence = nil
	}
	return reading.Fit(schemas.Finding{
		Title: title, Body: body, Severity: severity, OriginalSeverity: priority, Confidence: f.Confidence,
		Locations: []schemas.Location{{Path: f.Location.Path, Line: int(f.Location.Range.Start), EndLine: int(f.Location.Range.End)}},
	}), nil
}

// cutPriority takes a leading [P0] to [P3] off a title.
func cutPriority(title string) (rest, priority string) {
	title = strings.TrimSpace(title)
	if len(title) >= 4 && strings.EqualFold(title[:2], "[p") && title[2] >= '0' && title[2] <= '3' && title[3] == ']' {
		return strings.TrimSpace(title[4:]), "p" + title[2:3]
	}
	return title, ""
}
