package model

import (
	"context"

	"github.com/reviewctl/reviewctl/adapters/format"
	"github.com/reviewctl/reviewctl/schemas"
)

// comparesWithBase reports whether the reviewer's results count only where the code before the change lacks them.
func (j *Job) comparesWithBase() bool {
	return j.config.Scope == "new" && j.isCommand() && !j.examines()
}

// withBaseline runs the command again on the code before the change. What goes wrong there is for policy to weigh.
func (j *Job) withBaseline(ctx context.Context, review schemas.Review) schemas.Review {
	j.progress("running it on the base")
	base := &Job{Reviewer: j.Reviewer, task: j.task, brief: j.brief, instructions: j.instructions, onBase: true}
	before := base.complete(ctx)
	j.transient = j.transient || before.Status == schemas.Failed
	review.Usage = review.Usage.Plus(before.Usage)
	return format.WithBaseline(review, before)
}
