package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// Status is the state of a reviewer's work.
func Status(r schemas.ReportReviewer) schemas.ReviewStatus { return cmp.Or(r.Status, schemas.Complete) }

// Troubled returns the reviewers whose work did not count in full, or had faults.
func (r Report) Troubled() []schemas.ReportReviewer {
	return slices.DeleteFunc(slices.Clone(r.Reviewers), func(reviewer schemas.ReportReviewer) bool {
		status := Status(reviewer)
		return status == schemas.Skipped || status == schemas.Complete && len(reviewer.Problems) == 0
	})
}

var troubles = map[schemas.ReviewStatus]string{
	schemas.Failed: "failed", schemas.Partial: "did not finish", schemas.Stale: "reviewed another commit",
}

// Trouble says what became of the work of one of the Troubled.
func Trouble(r schemas.ReportReviewer) string { return cmp.Or(troubles[r.Status], "had faults") }

// Problems words at most limit of a reviewer's problems, each with its file and place, and counts the rest.
func Problems(r schemas.ReportReviewer, limit int) []string {
	var lines []string
	for _, problem := range r.Problems[:min(limit, len(r.Problems))] {
		lines = append(lines, problem.String())
	}
	if rest := len(r.Problems) - limit; rest > 0 {
		lines = append(lines, "and "+Count(rest, "more problem"))
	}
	return lines
}

// LeftOut says how many of a tool's results were not listed and names the first errors, or is "".
func LeftOut(r schemas.ReportReviewer) string {
	if r.LeftOut == 0 {
		return ""
	}
	var examples []string
	for _, e := range r.LeftOutErrors {
		examples = append(examples, At(e.Path, e.Line)+" "+text.Clip(text.Line(e.Title), 80))
	}
	return Join(", such as ", Count(r.LeftOut, "result")+" outside its scope left out", strings.Join(examples, "; "))
}

// Engine is a reviewer's model and effort, or its kind if it is no model.
func Engine(r schemas.ReportReviewer) string {
	if r.Model == "" && r.Kind != schemas.KindModel {
		return string(r.Kind)
	}
	if r.Effort == "" {
		return r.Model
	}
	return Join(", ", r.Model, r.Effort+" effort")
}

// Columns names the figures that Figures gives.
func Columns() []string {
	return []string{"Findings", "Unique", "Lowered", "Dropped", "Coverage", "Time", "Cost"}
}

// Figures measures a reviewer. What it did not state is "".
func (r Report) Figures(reviewer schemas.ReportReviewer) []string {
	var coverage string
	if reviewer.Covered != nil {
		coverage = Count(*reviewer.Covered, "file")
		if r.Change != nil {
			coverage = fmt.Sprintf("%d of %d", *reviewer.Covered, len(r.Change.Files))
		}
	}
	counts := []string{strconv.Itoa(reviewer.Findings), strconv.Itoa(reviewer.Unique), strconv.Itoa(reviewer.Lowered), strconv.Itoa(reviewer.Dropped)}
	if reviewer.Findings == 0 && r.credits(reviewer.Name) { // a saved report may leave the counts out
		clear(counts)
	}
	return append(counts, coverage,
		withExamination(duration(reviewer.Usage.Seconds), duration(reviewer.Examination.Seconds)),
		withExamination(dollars(reviewer.Usage.CostUSD), dollars(reviewer.Examination.CostUSD)))
}

func withExamination(whole, examination string) string {
	if examination == "" {
		return whole
	}
	return Join(" ", whole, "(examination "+examination+")")
}

func dollars(amount float64) string {
	switch {
	case amount <= 0:
		return ""
	case amount < 0.005:
		return "<$0.01"
	}
	return fmt.Sprintf("$%.2f", amount)
}

// credits reports whether a finding of this round has the reviewer as a source.
func (r Report) credits(reviewer string) bool {
	return slices.ContainsFunc(r.Findings, func(f schemas.ReportFinding) bool {
		return !f.Carried && slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return s.Reviewer == reviewer && s.Round == 0 })
	})
}

func duration(seconds float64) string {
	whole := math.Ceil(seconds)
	switch {
	case whole <= 0:
		return ""
	case whole < 60:
		return fmt.Sprintf("%.0fs", whole)
	}
	return fmt.Sprintf("%.0fm %02.0fs", math.Floor(whole/60), math.Mod(whole, 60))
}

// Opening returns the comment that started a thread, and the thread's place.
func Opening(t schemas.Thread) (first schemas.Comment, place string) {
	if len(t.Comments) > 0 {
		first = t.Comments[0]
	}
	return first, At(t.Path, t.Line)
}

// Section is the reviewers' notes on one topic.
type Section struct {
	Name, Title string
	Notes       []schemas.ReportNote
}

// Sections groups the notes by topic, and leaves out the topics that have none.
func (r Report) Sections() []Section {
	var sections []Section
	for _, s := range []Section{
		{Name: "concern", Title: "Design concerns"}, {Name: "strength", Title: "Design strengths"},
		{Name: "testing", Title: "Testing"}, {Name: "documentation", Title: "Documentation"},
		{Name: "commits", Title: "Commits"}, {Name: "limitation", Title: "Limitations"},
		{Name: "feedback", Title: "On earlier feedback"}, {Name: "context", Title: "Context for future reviews"},
	} {
		if s.Notes = r.NotesOn(s.Name); len(s.Notes) > 0 {
			sections = append(sections, s)
		}
	}
	return sections
}

// NotesOn returns the notes of one section.
func (r Report) NotesOn(section string) []schemas.ReportNote {
	return Where(r.Notes, func(n schemas.ReportNote) bool { return n.Section == section })
}

// Statements lists how a source rated a finding, and the facts that it stated.
func Statements(s schemas.Source) []string {
	rated := string(s.Severity)
	if !strings.EqualFold(s.OriginalSeverity, rated) {
		rated = Cite(rated, s.OriginalSeverity)
	}
	all := append([]string{rated}, Facts(s.Facts)...)
	if s.Confidence != nil {
		all = append(all, fmt.Sprintf("confidence: %.2g", *s.Confidence))
	}
	if s.Thread != nil {
		all = append(all, "thread "+s.Thread.ID+": "+s.Thread.Relation)
	}
	if s.Suppressed != "" {
		all = append(all, "suppressed: "+s.Suppressed)
	}
	if s.Stale {
		all = append(all, "said of another commit")
	}
	if s.Round > 0 {
		all = append(all, "said in round "+strconv.Itoa(s.Round))
	}
	return all
}

// Assessment is the result of an assessment: "overstated, should be suggestion, likelihood 0.2".
func Assessment(a schemas.Judgement) string {
	result := a.Result
	if a.Severity != "" {
		result += ", should be " + string(a.Severity)
	}
	if a.Likelihood != nil {
		result += ", likelihood " + strconv.FormatFloat(*a.Likelihood, 'g', 3, 64)
	}
	for _, fact := range Facts(schemas.Facts{Origin: a.Origin, Impact: a.Impact, Trigger: a.Trigger, Recovery: a.Recovery}) {
		result += ", " + fact
	}
	if a.Round > 0 {
		result += ", in round " + strconv.Itoa(a.Round)
	}
	return result
}
