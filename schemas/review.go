package schemas

import "math"

// Kind is what sort of reviewer spoke. An empty kind means KindModel.
type Kind string

// The kinds of reviewer.
const (
	KindModel  Kind = "model"
	KindTool   Kind = "tool"
	KindHuman  Kind = "human"
	KindPolicy Kind = "policy"
)

// ReviewStatus says whether a review ran to its end. An empty status means Complete.
type ReviewStatus string

// The states of a review. Only a report calls one Stale.
const (
	Complete ReviewStatus = "complete"
	Partial  ReviewStatus = "partial"
	Failed   ReviewStatus = "failed"
	Skipped  ReviewStatus = "skipped"
	Stale    ReviewStatus = "stale"
)

// CrossExamination is the purpose of a review that only assesses other reviews.
const CrossExamination = "cross-examination"

// Measurement is the purpose of a review that only holds test coverage.
const Measurement = "measurement"

// A reviewer's own verdicts.
const (
	Approve        = "approve"
	RequestChanges = "request-changes"
)

// Review is what one reviewer found in one change.
type Review struct {
	Schema      string       `json:"schema,omitempty"`
	Reviewer    Reviewer     `json:"reviewer"`
	Status      ReviewStatus `json:"status,omitempty"`
	Purpose     string       `json:"purpose,omitempty"`
	Head        string       `json:"head,omitempty"`
	Summary     string       `json:"summary,omitempty"`
	Verdict     string       `json:"verdict,omitempty"`
	Findings    []Finding    `json:"findings"`
	Assessments []Assessment `json:"assessments,omitempty"`
	Coverage    []Coverage   `json:"coverage,omitempty"`
	Notes       []Note       `json:"notes,omitempty"`
	Usage       Usage        `json:"usage,omitzero"`
	Bot         string       `json:"bot,omitempty"`
	File        string       `json:"file,omitempty"`
	Problems    Problems     `json:"problems,omitempty"`
	InputHash   string       `json:"input_hash,omitempty"`
	SinceRound  int          `json:"since_round,omitempty"`

	Baseline     *Baseline    `json:"baseline,omitempty"`
	TestCoverage []TestedFile `json:"test_coverage,omitempty"`
}

// Baseline is what the same tool found before the change. Problem says why that is not known.
type Baseline struct {
	Findings []Finding `json:"findings,omitempty"`
	Problem  string    `json:"problem,omitempty"`
}

// TestedFile lists the lines of a file that tests reached, and those that they could have and did not.
type TestedFile struct {
	Path    string `json:"path"`
	Reached []int  `json:"reached,omitempty"`
	Missed  []int  `json:"missed,omitempty"`
}

// Reviewer says who wrote a review.
type Reviewer struct {
	Name   string `json:"name"`
	Kind   Kind   `json:"kind,omitempty"`
	Model  string `json:"model,omitempty"`
	Effort string `json:"effort,omitempty"`
	// Setup is a hash of an incremental reviewer's prompt and settings, and of the merge base. Of a hosted bot, it is a
	// hash of the text in which it finished.
	Setup string `json:"setup,omitempty"`
}

// Assessment is one reviewer's judgement of another's finding, or of an earlier round's.
type Assessment struct {
	Finding   string     `json:"finding"`
	Result    string     `json:"result"`
	Severity  Severity   `json:"severity,omitempty"`
	Reason    string     `json:"reason,omitempty"`
	Locations []Location `json:"locations,omitempty"`
	Examined
}

// Examined is what an examiner states about a finding. An empty field was not stated.
type Examined struct {
	Likelihood *float64 `json:"likelihood,omitempty"`
	Impact     string   `json:"impact,omitempty"`
	Trigger    string   `json:"trigger,omitempty"`
	Recovery   string   `json:"recovery,omitempty"`
	Origin     string   `json:"origin,omitempty"`
	SameAs     string   `json:"same_as,omitempty"`
}

// Coverage says whether a reviewer read a file: reviewed, partial or skipped.
type Coverage struct {
	Path   string `json:"path"`
	Status string `json:"status"`
	Note   string `json:"note,omitempty"`
}

// Note is a remark that is not a finding.
type Note struct {
	Section string `json:"section"`
	Text    string `json:"text"`
}

// Usage is what a review cost.
type Usage struct {
	Seconds      float64 `json:"seconds,omitempty"`
	ToolCalls    int     `json:"tool_calls,omitempty"`
	InputTokens  int     `json:"input_tokens,omitempty"`
	OutputTokens int     `json:"output_tokens,omitempty"`
	CostUSD      float64 `json:"cost_usd,omitempty"`
}

// Plus returns the sum of two usages. A sum that would overflow stays at the largest value, so it is still valid.
func (u Usage) Plus(other Usage) Usage {
	sum := func(a, b int) int { return a + min(b, math.MaxInt-max(a, 0)) }
	return Usage{
		Seconds:      min(u.Seconds+other.Seconds, math.MaxFloat64),
		ToolCalls:    sum(u.ToolCalls, other.ToolCalls),
		InputTokens:  sum(u.InputTokens, other.InputTokens),
		OutputTokens: sum(u.OutputTokens, other.OutputTokens),
		CostUSD:      min(u.CostUSD+other.CostUSD, math.MaxFloat64),
	}
}
