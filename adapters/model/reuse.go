package model

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/schemas"
)

// identify works out the hashes by which the job's review is found again.
func (j *Job) identify(ctx context.Context) error {
	if j.inputHash != "" {
		return nil
	}
	code, err := j.task.Checkouts.Digest(ctx)
	if err != nil {
		return err
	}
	trusted, err := j.task.Checkouts.TrustedDigest(ctx, j.trust())
	if err != nil {
		return err
	}
	setup := []any{j.config.Name, j.config.RunConfig, j.comparesWithBase(), j.variables(), j.instructions, trusted, j.task.Change.MergeBase}
	if t := j.task.Transcriber; t != nil {
		setup = append(setup, t.config.RunConfig, t.variables())
	}
	j.setupHash = hash(setup...)
	j.inputHash = hash(j.setupHash, code, j.task.Change.Files)
	return nil
}

func hash(values ...any) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(values) // plain data cannot fail
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// variables are the values from the environment that may shape an answer.
func (r *Reviewer) variables() []string {
	values := []string{r.baseURL}
	for _, name := range r.config.Env {
		if !soundsSecret(name) {
			values = append(values, r.getenv(name))
		}
	}
	return values
}

// Key is a hash of all that the reviewer is given, with the discussion. Jobs with the same key may share a review.
func (j *Job) Key(ctx context.Context) (string, error) {
	if err := j.identify(ctx); err != nil {
		return "", err
	}
	return hash(j.inputHash, j.task.Change.Head, j.brief, j.sinceRound, prompt.Findings(j.task.Examine), prompt.Others(j.task.Blockers, nil)), nil
}

// Stored returns the finished reviews that a ledger holds of this code, with this prompt and these settings. For an
// examination they may be about other findings. The ledger may be nil.
func (j *Job) Stored(ctx context.Context, ledger *schemas.Ledger) (stored []schemas.Review, err error) {
	if ledger == nil || len(ledger.Rounds) == 0 {
		return nil, nil
	}
	if err := j.identify(ctx); err != nil {
		return nil, err
	}
	for _, review := range ledger.Rounds[len(ledger.Rounds)-1].Reviews {
		if review.InputHash == j.inputHash && review.Status != schemas.Failed {
			review.Head, review.File = j.task.Change.Head, ""
			stored = append(stored, review)
		}
	}
	return stored, nil
}

// markReusable lets a later run find a finished review in the ledger. A tool runs again instead, because the ledger
// holds only those of its results that were in scope.
func (j *Job) markReusable(review *schemas.Review) {
	if review.Reviewer.Kind == schemas.KindTool {
		return
	}
	if review.InputHash = j.inputHash; j.canBuildOn(*review) {
		review.Reviewer.Setup = j.setupHash
	}
}

// Assessed reports whether one of the examinations answers for a finding.
func Assessed(finding schemas.ReportFinding, examinations []schemas.Review) bool {
	return slices.ContainsFunc(examinations, func(examination schemas.Review) bool {
		return slices.ContainsFunc(examination.Assessments, func(a schemas.Assessment) bool { return isNamed(finding, a.Finding) })
	})
}
