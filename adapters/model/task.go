package model

import (
	"cmp"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/checkout"
	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/adapters/model/internal/wire"
	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/schemas"
)

// Task is what a reviewer is asked, and the means to answer.
type Task struct {
	Change *schemas.Change
	Tree   schemas.Tree
	Pull   *schemas.Pull
	// Context is the repository's context.md. Template takes the place of the built-in prompt.
	Context, Template string
	// Examine makes the task a cross-examination of these findings.
	Examine []schemas.ReportFinding
	// Blockers are shown to an examiner by title and place, so that it can say which findings are one issue.
	Blockers []schemas.ReportFinding
	// Closed says that the pull request is closed, so that only a linter runs.
	Closed bool

	// Transcriber, if set, turns an answer that cannot be read into a review.
	Transcriber *Reviewer

	Checkouts *checkout.Source
	Sandbox   *sandbox.Sandbox
	// Reviewctl is the binary whose mcp verb agents get. Without it they get the same text only as files.
	Reviewctl string
	// Redact takes the secrets of all reviewers out of text. It must be set.
	Redact *strings.Replacer
	// Progress is told what the reviewer is waiting for. It may be nil.
	Progress func(string)
}

// Job is one reviewer's work on one task. It runs once.
type Job struct {
	*Reviewer
	task         Task
	brief        brief.Brief
	instructions string
	// setupHash stands for the prompt, the settings and the merge base. inputHash adds the code.
	setupHash, inputHash string
	// original is the text to transcribe, if that is the job.
	original string
	// sinceRound is set if the brief holds only what changed since that round.
	sinceRound int
	// paths are those of the changed files.
	paths map[string]bool
	// onBase says that the command is to run on the code before the change.
	onBase bool

	workspace *workspace
	spent     schemas.Usage
	// transient says that running the job again may go better.
	transient bool
}

// Plan words the prompt for a task. It fails if the template is faulty.
func (r *Reviewer) Plan(task Task) (j *Job, err error) {
	j = &Job{Reviewer: r, task: task, brief: brief.New(task.Change, task.Pull)}
	j.chooseFiles()
	fields := prompt.Fields{Reviewer: r.config.Name, Head: task.Change.Head, Context: task.Context, Paths: r.config.Paths}
	j.instructions, err = prompt.Instructions(j.form(), task.Template, fields)
	return j, err
}

func (j *Job) examines() bool { return len(j.task.Examine) > 0 }

// form is what the reviewer is asked to fill in.
func (j *Job) form() wire.Form {
	switch {
	case j.transcribes():
		return wire.Transcript
	case !j.examines():
		return wire.Review
	// To offer that result invites it, so only a repository's own prompt does.
	case strings.Contains(j.task.Template, "overstated"):
		return wire.Rating
	}
	return wire.Examination
}

// Failure returns a failed review in the reviewer's name.
func (j *Job) Failure(cause string) schemas.Review { return j.attribute(failure(cause)) }

func failure(cause string) schemas.Review {
	return schemas.Review{Status: schemas.Failed, Problems: schemas.Problems{{Message: cause}}}
}

// attribute replaces whatever a review claims about who wrote it, of what and why.
func (j *Job) attribute(review schemas.Review) schemas.Review {
	kind := schemas.KindModel
	if j.isCommand() && (review.Reviewer.Kind == schemas.KindTool || j.isTool()) && !j.examines() {
		kind = schemas.KindTool
	}
	review.Reviewer = schemas.Reviewer{
		Name: j.config.Name, Kind: kind, Model: cmp.Or(j.config.Model, review.Reviewer.Model), Effort: j.config.Effort,
	}
	review.Schema, review.Head, review.File, review.InputHash, review.Bot = schemas.ReviewV1, j.task.Change.Head, "", "", ""
	review.SinceRound = j.sinceRound
	if kind != schemas.KindTool {
		review.Baseline, review.TestCoverage = nil, nil
	}
	if review.Purpose != schemas.Measurement || len(review.TestCoverage) == 0 || len(review.Findings) > 0 {
		review.Purpose = ""
	}
	review.Status = cmp.Or(review.Status, schemas.Complete)
	if j.examines() {
		review.Purpose = schemas.CrossExamination
	}
	return schemas.CheckReview(review)
}
