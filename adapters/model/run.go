package model

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	// maxExamined is how many findings one request asks about.
	maxExamined = 10
	maxMessage  = 2000
	maxSummary  = 60_000
)

// Run asks the reviewer. Whatever goes wrong is in the review's status and problems. Finished says that asking
// again would not get further, so the review may be reused.
func (j *Job) Run(ctx context.Context) (review schemas.Review, finished bool) {
	if reason := j.skipReason(); reason != "" {
		return j.attribute(schemas.Review{Status: schemas.Skipped, Summary: reason}), false
	}
	if j.task.Closed && !j.isTool() {
		return j.Failure("the pull request is closed, so no model is called"), false
	}
	switch {
	case j.examines():
		j.progress("cross-examining (findings: %d)", len(j.task.Examine))
	case j.sinceRound > 0:
		j.progress("reviewing what changed since round %d (files: %d)", j.sinceRound, len(j.brief.Files))
	default:
		j.progress("reviewing")
	}
	if review = j.complete(ctx); j.comparesWithBase() && review.Reviewer.Kind == schemas.KindTool && review.Status != schemas.Failed {
		review = j.withBaseline(ctx, review)
	}
	review = j.attribute(review)
	if finished = review.Status != schemas.Failed && !j.transient; finished {
		j.markReusable(&review)
	}
	return review, finished
}

// complete does the work, and returns its result with the cost and without secrets.
func (j *Job) complete(ctx context.Context) schemas.Review {
	start := time.Now()
	review, err := j.work(ctx)
	if err != nil {
		review = j.failed(review, err)
	}
	if review.Status == schemas.Complete && j.calledNoTool() {
		reject(&review, schemas.Partial, "coverage", "it called no tool, so it has not read the change")
	}
	// Another run may read what this one did not.
	j.transient = j.transient || slices.ContainsFunc(review.Problems, func(p schemas.Problem) bool { return p.Field == "coverage" })
	if j.examines() && review.Status != schemas.Complete {
		review.Status, review.Assessments = schemas.Failed, nil
	}
	j.recordUnsent(&review)
	review.Usage = j.spent
	review.Usage.Seconds = math.Ceil(time.Since(start).Seconds()*10) / 10
	if j.overBudget(schemas.Usage{}) {
		addNote(&review, "limitation", "This review cost more than its budget.")
	}
	redact.Strings(j.task.Redact, &review)
	return review
}

func (j *Job) work(ctx context.Context) (review schemas.Review, err error) {
	if j.sinceRound > 0 && len(j.brief.Files) == 0 {
		return schemas.Review{Status: schemas.Complete, Summary: fmt.Sprintf("None of its files changed since round %d.", j.sinceRound)}, nil
	}
	if _, err := j.Check(); err != nil {
		return review, err
	}
	if err := j.checkBudget(); err != nil {
		return review, err
	}
	if j.RunsProgram() {
		j.workspace = new(workspace)
		defer j.workspace.close()
		if err := j.openWorkspace(ctx); err != nil {
			return review, err
		}
		if !j.transcribes() {
			defer j.recordUnseen(&review)
		}
	}
	// The clock starts only now, because the checkouts of all reviewers share one fetch.
	ctx, cancel := context.WithTimeoutCause(ctx, j.timeout, fmt.Errorf("it timed out after %s; raise its timeout if it needs longer", j.timeout))
	defer cancel()
	switch {
	case j.transcribes():
		review, err = j.askForTranscript(ctx)
	case j.examines():
		review, err = j.examine(ctx)
	case j.RunsProgram():
		review, err = j.askProgram(ctx, nil)
	default:
		review, err = j.reviewInParts(ctx)
	}
	if err != nil {
		err = cmp.Or(context.Cause(ctx), err)
	}
	return review, err
}

func (j *Job) examine(ctx context.Context) (all schemas.Review, err error) {
	ask := j.examineByHTTP
	if j.RunsProgram() {
		ask = j.askProgram
	}
	all.Status = schemas.Complete
	for findings := range slices.Chunk(j.task.Examine, maxExamined) {
		review, err := ask(ctx, findings)
		if all = join(all, review); err != nil || all.Status != schemas.Complete {
			return all, err
		}
	}
	return all, nil
}

// failed adds a cause to a review. It redacts first, since a cut could leave half of a key.
func (j *Job) failed(review schemas.Review, cause error) schemas.Review {
	j.transient = true
	message := text.Clip(text.Line(j.task.Redact.Replace(strings.ReplaceAll(cause.Error(), "\n", "; "))), maxMessage)
	review.Status = schemas.Failed
	review.Problems = slices.Insert(review.Problems, 0, schemas.Problem{Message: message})
	return review
}

// reject gives a review a status that does not count towards the quorum, with the cause.
func reject(review *schemas.Review, status schemas.ReviewStatus, field, cause string) {
	review.Status, review.Problems = status, append(review.Problems, schemas.Problem{Field: field, Message: cause})
}

func addNote(review *schemas.Review, section, text string) {
	review.Notes = append(review.Notes, schemas.Note{Section: section, Text: text})
}

func (j *Job) progress(format string, args ...any) {
	if j.task.Progress != nil {
		j.task.Progress(j.task.Redact.Replace(fmt.Sprintf(format, args...)))
	}
}

// join makes one review of two, with the worse of their states.
func join(a, b schemas.Review) schemas.Review {
	order := []schemas.ReviewStatus{schemas.Complete, schemas.Partial, schemas.Failed}
	a.Status = order[max(0, slices.Index(order, a.Status), slices.Index(order, b.Status))]
	a.Reviewer = cmp.Or(a.Reviewer, b.Reviewer)
	a.Summary = text.Clip(strings.TrimSpace(a.Summary+"\n\n"+b.Summary), maxSummary)
	if a.Verdict != schemas.RequestChanges {
		a.Verdict = cmp.Or(b.Verdict, a.Verdict)
	}
	a.Findings = append(a.Findings, b.Findings...)
	a.Assessments = append(a.Assessments, b.Assessments...)
	a.Coverage = append(a.Coverage, b.Coverage...)
	a.Purpose, a.TestCoverage = cmp.Or(a.Purpose, b.Purpose), append(a.TestCoverage, b.TestCoverage...)
	a.Notes = append(a.Notes, b.Notes...)
	a.Problems = append(a.Problems, b.Problems...)
	a.Usage = a.Usage.Plus(b.Usage)
	return a
}
