package schemas

import "strings"

// Severity is a level on reviewctl's scale.
type Severity string

// The severities, highest first.
const (
	Critical   Severity = "critical"
	Important  Severity = "important"
	Suggestion Severity = "suggestion"
)

// Rank orders severities: higher is worse, and an unknown one is 0.
func (s Severity) Rank() int {
	switch s {
	case Critical:
		return 3
	case Important:
		return 2
	case Suggestion:
		return 1
	}
	return 0
}

// ParseSeverity maps a word of any common scale, in any letter case, to a severity.
func ParseSeverity(word string) (Severity, bool) {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "critical", "blocker", "showstopper", "p0":
		return Critical, true
	case "important", "high", "major", "serious", "severe", "error", "p1":
		return Important, true
	case "suggestion", "medium", "moderate", "low", "minor", "trivial", "nit", "nitpick", "optional", "warning", "note", "info", "informational", "p2", "p3", "p4":
		return Suggestion, true
	}
	return "", false
}

// Finding is one issue, as one reviewer states it.
type Finding struct {
	ID               string     `json:"id,omitempty"`
	Title            string     `json:"title"`
	Body             string     `json:"body,omitempty"`
	Severity         Severity   `json:"severity"`
	OriginalSeverity string     `json:"original_severity,omitempty"`
	Locations        []Location `json:"locations,omitempty"`
	Facts
	Confidence *float64     `json:"confidence,omitempty"`
	Fix        *Fix         `json:"fix,omitempty"`
	URL        string       `json:"url,omitempty"`
	Suppressed string       `json:"suppressed,omitempty"`
	Thread     *ThreadClaim `json:"thread,omitempty"`
	Posted     *Posted      `json:"posted,omitempty"`
}

// Facts are what policy calibrates a finding by. An empty one was not stated.
type Facts struct {
	Category  string `json:"category,omitempty"`
	Origin    string `json:"origin,omitempty"`
	Impact    string `json:"impact,omitempty"`
	Trigger   string `json:"trigger,omitempty"`
	Recovery  string `json:"recovery,omitempty"`
	Rule      string `json:"rule,omitempty"`
	Withdrawn bool   `json:"withdrawn,omitempty"`
	Secret    bool   `json:"secret,omitempty"`
}

// The categories of a tool's result that counts wherever it is, because its cause may lie anywhere in the change.
const (
	TestFailure  = "test-failure"
	BuildFailure = "build-failure"
)

// The sides of a change. An empty side means SideNew.
const (
	SideNew = "new"
	SideOld = "old"
)

// Location is a place in the code. Line 0 means the whole file.
type Location struct {
	Path    string `json:"path"`
	Line    int    `json:"line,omitempty"`
	EndLine int    `json:"end_line,omitempty"`
	Side    string `json:"side,omitempty"`
	Quote   string `json:"quote,omitempty"`
}

// Fix is a proposed remedy. Replacement takes the place of the first location's whole lines.
type Fix struct {
	Text        string `json:"text,omitempty"`
	Diff        string `json:"diff,omitempty"`
	Replacement string `json:"replacement,omitempty"`
}

// ThreadClaim names a thread in which the author agreed to a finding, or an approval depends on it.
type ThreadClaim struct {
	ID       string `json:"id"`
	Relation string `json:"relation"`
}
