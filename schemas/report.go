package schemas

// Verdict is the outcome for a change.
type Verdict string

// The verdicts.
const (
	Merge          Verdict = "merge"
	MergeWithFixes Verdict = "merge-with-fixes"
	Rework         Verdict = "rework"
	Incomplete     Verdict = "incomplete"
)

// ExitCode is the exit code of a command that reaches the verdict.
func (v Verdict) ExitCode() int {
	switch v {
	case Merge:
		return 0
	case MergeWithFixes, Rework:
		return 1
	case Incomplete:
		return 3
	}
	return 2
}

// Report is the verdict on one change, with every finding and the reason for each decision.
// Findings are in reading order: blockers first, then by severity and place.
type Report struct {
	Schema    string           `json:"schema"`
	Verdict   Verdict          `json:"verdict"`
	Reasons   []Reason         `json:"reasons"`
	Notices   []Notice         `json:"notices,omitempty"`
	Date      string           `json:"date,omitempty"`
	Round     int              `json:"round,omitempty"`
	Progress  *Progress        `json:"progress,omitempty"`
	Change    *ChangeSummary   `json:"change,omitempty"`
	Policy    PolicySummary    `json:"policy,omitzero"`
	Packs     []PackSummary    `json:"packs,omitempty"`
	Pull      *PullSummary     `json:"pull,omitempty"`
	Findings  []ReportFinding  `json:"findings"`
	Reviewers []ReportReviewer `json:"reviewers"`
	Notes     []ReportNote     `json:"notes,omitempty"`
	Memory    string           `json:"memory,omitempty"`
}

// Reason is why a rule keeps a change from merging.
type Reason struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
}

// Notice is something to know that does not change the verdict. A prominent one stands beside the verdict.
type Notice struct {
	Rule      string `json:"rule"`
	Reason    string `json:"reason"`
	Prominent bool   `json:"prominent,omitempty"`
}

// Progress holds the ids of findings, against the previous round.
type Progress struct {
	New       []string `json:"new"`
	StillOpen []string `json:"still_open"`
	Fixed     []string `json:"fixed"`
}

// ChangeSummary is a change without its text.
type ChangeSummary struct {
	Base      string        `json:"base,omitempty"`
	MergeBase string        `json:"merge_base,omitempty"`
	Head      string        `json:"head,omitempty"`
	Files     []FileSummary `json:"files"`
	Commits   []Commit      `json:"commits,omitempty"`
	Uncovered []string      `json:"uncovered,omitempty"`
	// Target and Uncommitted are as in Change.
	Target      string      `json:"target,omitempty"`
	Uncommitted Uncommitted `json:"uncommitted,omitempty"`
}

// FileSummary is a changed file without its text. A forge accepts comments within its hunks.
type FileSummary struct {
	Path    string     `json:"path"`
	OldPath string     `json:"old_path,omitempty"`
	Status  FileStatus `json:"status"`
	Added   int        `json:"added"`
	Removed int        `json:"removed"`
	Hunks   []Span     `json:"hunks,omitempty"`
	// TooLarge says that the file was not read, so its lines are not counted.
	TooLarge bool `json:"too_large,omitempty"`
}

// PolicySummary says which policy judged a change.
type PolicySummary struct {
	Source    string `json:"source"`
	Digest    string `json:"digest"`
	OrgDigest string `json:"org_digest,omitempty"`
	Edited    bool   `json:"edited,omitempty"`
	// Revision and OrgRevision are those of a bundle, or the commit of a git URL.
	Revision    string `json:"revision,omitempty"`
	OrgRevision string `json:"org_revision,omitempty"`
}

// PackSummary names a pack in the policy. Edited says that its copy is not what Digest pins.
type PackSummary struct {
	Name   string `json:"name"`
	Source string `json:"source"`
	Ref    string `json:"ref"`
	Commit string `json:"commit"`
	Digest string `json:"digest"`
	Edited bool   `json:"edited,omitempty"`
}

// PullSummary names a pull request and holds its unresolved threads.
type PullSummary struct {
	Number     int      `json:"number,omitempty"`
	URL        string   `json:"url,omitempty"`
	Title      string   `json:"title,omitempty"`
	Author     string   `json:"author,omitempty"`
	Target     string   `json:"target,omitempty"`
	Unresolved []Thread `json:"unresolved,omitempty"`
}

// ReportReviewer sums up the passes of one reviewer. Covered is nil when it did not say what it read.
// Examination is the part of Usage that went into examining findings.
type ReportReviewer struct {
	Reviewer
	Status      ReviewStatus `json:"status"`
	Passes      int          `json:"passes,omitempty"`
	Summary     string       `json:"summary,omitempty"`
	Findings    int          `json:"findings"`
	Unique      int          `json:"unique"`
	Lowered     int          `json:"lowered"`
	Dropped     int          `json:"dropped"`
	LeftOut     int          `json:"left_out,omitempty"`
	Covered     *int         `json:"covered,omitempty"`
	Usage       Usage        `json:"usage,omitzero"`
	Examination Usage        `json:"examination,omitzero"`
	Problems    Problems     `json:"problems,omitempty"`

	LeftOutErrors []LeftOutError `json:"left_out_errors,omitempty"`
}

// LeftOutError is a tool's error outside its scope.
type LeftOutError struct {
	Path  string `json:"path"`
	Line  int    `json:"line,omitempty"`
	Title string `json:"title"`
}

// ReportNote is a note with its reviewer.
type ReportNote struct {
	Note
	Reviewer string `json:"reviewer"`
}
