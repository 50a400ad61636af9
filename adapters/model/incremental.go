package model

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Narrow gives an incremental reviewer only the files that differ from its last complete round under this prompt and
// these settings. changeAt returns the change as it was at an earlier head. Where there is no such round, or it cannot
// be compared, the reviewer keeps the whole change. The ledger may be nil.
func (j *Job) Narrow(ctx context.Context, ledger *schemas.Ledger, changeAt func(head string) (*schemas.Change, error)) error {
	if !j.config.Incremental || ledger == nil || j.task.Change.Head == "" {
		return nil
	}
	if err := j.identify(ctx); err != nil {
		return err
	}
	for _, round := range slices.Backward(ledger.Rounds) {
		if !slices.ContainsFunc(round.Reviewers, func(r schemas.ReportReviewer) bool {
			return r.Setup == j.setupHash && r.Status == schemas.Complete
		}) {
			continue
		}
		earlier, err := changeAt(round.Head)
		if err != nil {
			j.progress("it gets the whole change, since the commit of round %d cannot be read", round.Number)
			break
		}
		if !reflect.DeepEqual(earlier.Files, j.task.Change.Files) {
			j.narrowTo(round, earlier.Files)
			break
		}
	}
	return nil
}

// narrowTo goes by whole files: a reviewer's silence can close an earlier blocker whose code changed, so it must have
// been asked about all of that code.
func (j *Job) narrowTo(round schemas.Round, earlier []schemas.File) {
	// No diff shows an edit that was taken back, though the rest may have relied on it.
	before := map[string]schemas.File{}
	for _, file := range earlier {
		if before[file.Path] = file; !j.paths[file.Path] {
			return
		}
	}
	// The ledger forgets a finding that did not block, though it may do so once it is repeated or agreed with.
	for _, e := range round.Findings {
		if !j.leftOpen(e) {
			continue
		}
		if len(e.Locations) == 0 {
			return
		}
		for _, place := range e.Locations {
			delete(before, place.Path)
		}
	}
	var changed []schemas.File
	for _, file := range j.brief.Files {
		if reflect.DeepEqual(before[file.Path], file) {
			j.brief.Reviewed = append(j.brief.Reviewed, file)
		} else {
			changed = append(changed, file)
		}
	}
	if j.brief.Files = changed; len(j.brief.Reviewed) > 0 {
		j.sinceRound = round.Number
	}
}

// leftOpen reports whether the reviewer rated a finding as serious, and it neither blocked nor was examined or settled.
func (j *Job) leftOpen(e schemas.Entry) bool {
	return e.Status == schemas.Open && !e.Blocking && e.WouldBlock == nil && len(e.Assessments) == 0 &&
		slices.ContainsFunc(e.Sources, func(s schemas.Source) bool {
			return strings.EqualFold(s.Reviewer, j.config.Name) && s.Severity != schemas.Suggestion
		})
}

// canBuildOn reports whether a later round may take a review's word for the files that stay the same.
func (j *Job) canBuildOn(review schemas.Review) bool {
	claims := j.claims(review)
	// The ledger carries blockers, but not an objection that names none.
	objects := review.Verdict == schemas.RequestChanges && highestRating(review) == 0
	return j.config.Incremental && !j.examines() && !objects && review.Status == schemas.Complete && (len(claims) == 0 && j.isCommand() ||
		!slices.ContainsFunc(j.brief.Files, func(f schemas.File) bool { return len(f.Hunks) > 0 && claims[f.Path].Status != "reviewed" }))
}
