package model

import (
	"context"
	"reflect"
	"slices"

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
			j.narrowTo(round.Number, earlier.Files)
			break
		}
	}
	return nil
}

// narrowTo goes by whole files: a reviewer's silence can close an earlier blocker whose code changed, so it must have
// been asked about all of that code.
func (j *Job) narrowTo(round int, earlier []schemas.File) {
	// No diff shows an edit that was taken back, though the rest may have relied on it.
	before := map[string]schemas.File{}
	for _, file := range earlier {
		if before[file.Path] = file; !j.paths[file.Path] {
			return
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
		j.sinceRound = round
	}
}

// canBuildOn reports whether a later round may take a review's word for the files that stay the same.
func (j *Job) canBuildOn(review schemas.Review) bool {
	claims := j.claims(review)
	return j.config.Incremental && !j.examines() && review.Status == schemas.Complete && (len(claims) == 0 && j.isCommand() ||
		!slices.ContainsFunc(j.brief.Files, func(f schemas.File) bool { return len(f.Hunks) > 0 && claims[f.Path].Status != "reviewed" }))
}
