package schemas

// Status is where a finding stands.
type Status string

// The states of a finding. Only an open one can block.
const (
	Open     Status = "open"
	Dropped  Status = "dropped"
	Waived   Status = "waived"
	Declined Status = "declined"
	Deferred Status = "deferred"
	Fixed    Status = "fixed"
)

// ReportFinding is one issue, with everything that the reviewers said about it.
type ReportFinding struct {
	ID       string   `json:"id"`
	Label    string   `json:"label"`
	Title    string   `json:"title"`
	Body     string   `json:"body"`
	Severity Severity `json:"severity"`
	Status   Status   `json:"status"`
	Blocking bool     `json:"blocking"`
	Folded   bool     `json:"folded,omitempty"`
	Disputed bool     `json:"disputed,omitempty"`
	Facts
	URL         string      `json:"url,omitempty"`
	Fix         *Fix        `json:"fix,omitempty"`
	Locations   []Place     `json:"locations"`
	Excerpt     *Excerpt    `json:"excerpt,omitempty"`
	Sources     []Source    `json:"sources"`
	Assessments []Judgement `json:"assessments,omitempty"`
	Trail       []Step      `json:"trail"`
	FirstRound  int         `json:"first_round,omitempty"`
	Carried     bool        `json:"carried,omitempty"`
	WouldBlock  *WouldBlock `json:"would_block,omitempty"`
}

// Grounding is what the code says about a cited location.
type Grounding string

// The results of checking a location.
const (
	Verified     Grounding = "verified"
	Moved        Grounding = "moved"
	InRange      Grounding = "in-range"
	QuoteMissing Grounding = "quote-missing"
	LineMissing  Grounding = "line-missing"
	FileMissing  Grounding = "file-missing"
	Ambiguous    Grounding = "ambiguous"
	Unchecked    Grounding = "unchecked"
)

// Scope is how close a location is to the change.
type Scope string

// The scopes, closest first.
const (
	ScopeAdded   Scope = "added"
	ScopeHunk    Scope = "hunk"
	ScopeFile    Scope = "file"
	ScopeOutside Scope = "outside"
)

// Place is a location, checked against the code. Its path is always relative to the repository's root.
type Place struct {
	Location
	Grounding Grounding `json:"grounding"`
	Scope     Scope     `json:"scope"`
	CitedLine int       `json:"cited_line,omitempty"`
	CitedPath string    `json:"cited_path,omitempty"`
}

// Excerpt is the code at and around a finding's first location. Line numbers the first of its lines.
type Excerpt struct {
	Line  int      `json:"line"`
	Lines []string `json:"lines"`
}

// Source is what one reviewer said. Body is left out when it is the finding's.
// Round is set when it was said in an earlier round.
type Source struct {
	Reviewer         string   `json:"reviewer"`
	Kind             Kind     `json:"kind,omitempty"`
	ID               string   `json:"id"`
	Title            string   `json:"title"`
	Severity         Severity `json:"severity"`
	OriginalSeverity string   `json:"original_severity,omitempty"`
	Body             string   `json:"body,omitempty"`
	Locations        []Place  `json:"locations,omitempty"`
	Facts
	Confidence *float64     `json:"confidence,omitempty"`
	Suppressed string       `json:"suppressed,omitempty"`
	Thread     *ThreadClaim `json:"thread,omitempty"`
	Posted     *Posted      `json:"posted,omitempty"`
	// Decisive says that its review requests changes, and rates no other finding higher.
	Decisive    bool   `json:"decisive,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
	Joined      string `json:"joined,omitempty"`
	Stale       bool   `json:"stale,omitempty"`
	Round       int    `json:"round,omitempty"`
}

// Judgement is an assessment with its evidence checked. Round is set when it was made in an earlier round.
type Judgement struct {
	Reviewer  string   `json:"reviewer"`
	Result    string   `json:"result"`
	Severity  Severity `json:"severity,omitempty"`
	Reason    string   `json:"reason,omitempty"`
	Locations []Place  `json:"locations,omitempty"`
	Examined
	Round int `json:"round,omitempty"`
}

// Effect is the set through which a rule acted.
type Effect string

// The effects that a trail records.
const (
	EffectRaise   Effect = "raise"
	EffectDrop    Effect = "drop"
	EffectSettle  Effect = "settle"
	EffectAtMost  Effect = "at_most"
	EffectAtLeast Effect = "at_least"
	EffectBlock   Effect = "block"
	EffectExcuse  Effect = "excuse"
	EffectFold    Effect = "fold"
)

// Step is what one rule said about a finding. From and To are severities or states.
// An overruled step had no effect, because another rule prevailed.
type Step struct {
	Rule      string `json:"rule"`
	Effect    Effect `json:"effect"`
	From      string `json:"from,omitempty"`
	To        string `json:"to,omitempty"`
	Reason    string `json:"reason"`
	Overruled bool   `json:"overruled,omitempty"`
	File      string `json:"file,omitempty"`
	Line      int    `json:"line,omitempty"`
}
