package panel

import (
	"context"
	"slices"

	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/schemas"
)

// Transcribe has the options' first model turn a file's content into a review. The session need not have a change.
func Transcribe(ctx context.Context, session *judge.Session, options Options, file, content string) (schemas.Review, error) {
	p := &panel{Options: options, session: session}
	if err := p.prepare(ctx, nil); err != nil {
		return schemas.Review{}, err
	}
	defer p.task.Checkouts.Close()
	transcriber := slices.Concat(p.transcribers, p.examiners, p.reviewers)[0]
	p.task.Progress = func(text string) { p.report(Event{Text: text}) }
	review := transcriber.Transcribe(ctx, p.task, file, content)
	p.report(Event{Reviewer: review.Reviewer.Name, Text: describe(review), Done: true})
	return review, context.Cause(ctx)
}
