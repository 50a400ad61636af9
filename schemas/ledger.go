package schemas

// Ledger is the memory of one pull request's rounds, oldest first.
type Ledger struct {
	Schema    string               `json:"schema"`
	Rounds    []Round              `json:"rounds"`
	Decisions []Decision           `json:"decisions"`
	Heard     map[string]FirstSeen `json:"heard,omitempty"`
}

// FirstSeen is how things stood when a decision was first seen. After counts the ledger's own decisions before it.
type FirstSeen struct {
	Round    int      `json:"round,omitempty"`
	After    int      `json:"after,omitempty"`
	Severity Severity `json:"severity,omitempty"`
}

// Hearing is the earlier name of FirstSeen.
//
// Deprecated: use FirstSeen.
type Hearing = FirstSeen

// NewLedger returns a ledger with no rounds.
func NewLedger() *Ledger {
	return &Ledger{Schema: LedgerV1, Rounds: []Round{}, Decisions: []Decision{}}
}

// Round is one judged version of the change. It holds the findings that were raised in it, that block in it, or whose status it
// changed, so a finding's state is its entry in the latest round that has one.
type Round struct {
	Number    int              `json:"number"`
	Head      string           `json:"head"`
	Date      string           `json:"date"`
	Verdict   Verdict          `json:"verdict"`
	Change    string           `json:"change,omitempty"`
	Tree      string           `json:"tree,omitempty"`
	Target    string           `json:"target,omitempty"`
	Policy    string           `json:"policy,omitempty"`
	Seen      string           `json:"seen,omitempty"`
	Reviewers []ReportReviewer `json:"reviewers"`
	Findings  []Entry          `json:"findings"`
	Reviews   []Review         `json:"reviews,omitempty"`
}

// Entry is a finding as one round left it.
type Entry struct {
	ReportFinding
	TimesRaised int      `json:"times_raised,omitempty"`
	Change      string   `json:"change,omitempty"`
	Anchors     []Anchor `json:"anchors,omitempty"`
}

// Anchor holds the hashes by which cited code is found again after edits, rebases and renames.
type Anchor struct {
	Path      string `json:"path"`
	Line      int    `json:"line,omitempty"`
	Lines     int    `json:"lines,omitempty"`
	Side      string `json:"side,omitempty"`
	Code      string `json:"code,omitempty"`
	Around    string `json:"around,omitempty"`
	File      string `json:"file,omitempty"`
	Substance string `json:"substance,omitempty"`
	Copies    int    `json:"copies,omitempty"`
	// Elsewhere counts the copies that the change adds to other files.
	Elsewhere int `json:"elsewhere,omitempty"`
}
