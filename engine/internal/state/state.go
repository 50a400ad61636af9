// Package state holds what the stages of the engine hand to each other.
package state

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"

	"github.com/reviewctl/reviewctl/schemas"
)

// Pass is one review document, with its defaults filled in.
type Pass struct {
	schemas.Review
	// Earlier says that it comes from an earlier run on this head.
	Earlier bool
	// Distrusted says that its reviewer has low trust.
	Distrusted bool
	// LeftOut counts a tool's results outside its scope.
	LeftOut int
	// LeftOutErrors holds the first errors among them.
	LeftOutErrors []schemas.LeftOutError
	// Leaks are where it found secrets, in its scope or not.
	Leaks []schemas.Location
}

// Assesses reports whether the pass only judges other reviews.
func (p Pass) Assesses() bool { return p.Purpose == schemas.CrossExamination }

// LostFinding reports whether one of its findings could not be read.
func (p Pass) LostFinding() bool {
	return slices.ContainsFunc(p.Problems, func(problem schemas.Problem) bool { return problem.LostFinding })
}

// Finding is a finding of the report, with the facts that only policy and the ledger need.
type Finding struct {
	schemas.ReportFinding
	// Reported is the highest severity of any source.
	Reported schemas.Severity
	// Given says that a review of this very run raised it.
	Given bool
	// Org says that an organisation's rule raised it, lifted it or blocked it.
	Org bool
	// AssessedIn holds the status of the review behind each assessment.
	AssessedIn []schemas.ReviewStatus
	History    History
	Decisions  []Decision
	// Memory is its entry in the ledger, when nobody raised it in this round.
	Memory *schemas.Entry
}

// Stale reports whether it comes from reviews of another commit. Those merge only with each other.
func (f *Finding) Stale() bool { return f.Sources[0].Stale }

// History is what earlier rounds know of a finding.
type History struct {
	Raised      bool             `json:"raised"`
	FirstRound  int              `json:"first_round"`
	TimesRaised int              `json:"times_raised"`
	Status      schemas.Status   `json:"status"`
	CodeChanged bool             `json:"code_changed"`
	FileChanged bool             `json:"file_changed"`
	Blocked     bool             `json:"blocked"`
	Highest     schemas.Severity `json:"highest_severity"`
	SeenBefore  bool             `json:"seen_before"`
}

// Decision is a person's decision, with what has happened since.
type Decision struct {
	schemas.Decision
	Local       bool
	Severity    schemas.Severity
	CodeChanged bool
	RaisedSince bool
	// BlockedBy holds the rules that would block or lift the finding if nobody had set it aside.
	BlockedBy []RuleRef
}

// RuleRef names a rule, and whose it is.
type RuleRef struct {
	Rule   string `json:"rule"`
	Origin string `json:"origin"`
}

// Highest returns the highest severity of any source.
func Highest(sources []schemas.Source) schemas.Severity {
	highest := schemas.Suggestion
	for _, source := range sources {
		if source.Severity.Rank() > highest.Rank() {
			highest = source.Severity
		}
	}
	return highest
}

// Mechanical reports whether a kind of reviewer gives the same findings for the same code.
func Mechanical(kind schemas.Kind) bool {
	return kind == schemas.KindTool || kind == schemas.KindPolicy
}

// LeftBehind reports whether a source is a hosted bot's comment on an earlier commit, or one that it calls addressed.
func LeftBehind(source schemas.Source) bool {
	return source.Posted != nil && (source.Posted.Earlier || source.Posted.Addressed)
}

// First returns the first of some places, or the zero place.
func First(places []schemas.Place) schemas.Place {
	if len(places) == 0 {
		return schemas.Place{}
	}
	return places[0]
}

// Missing reports whether a place cannot exist.
func Missing(place schemas.Place) bool {
	return place.Grounding == schemas.FileMissing || place.Grounding == schemas.LineMissing
}

// Quoted reports whether one of the places has a quote that is really in the code.
func Quoted(places []schemas.Place) bool {
	return slices.ContainsFunc(places, func(place schemas.Place) bool {
		return place.Quote != "" && (place.Grounding == schemas.Verified || place.Grounding == schemas.Moved)
	})
}

// Hash returns 16 hex digits that depend on each part and on where it ends.
func Hash(parts ...string) string {
	var joined []byte
	for _, part := range parts {
		joined = append(append(strconv.AppendInt(joined, int64(len(part)), 10), ':'), part...)
	}
	sum := sha256.Sum256(joined)
	return hex.EncodeToString(sum[:8])
}
