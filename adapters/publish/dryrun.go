package publish

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/text"
)

// dryRun prints writes instead of making them.
type dryRun struct{ out io.Writer }

// say puts a bar before each line of a body, so that no line of it is read as a command by a CI runner.
func (d dryRun) say(body, format string, args ...any) error {
	var out strings.Builder
	out.WriteString(text.Line(fmt.Sprintf("would "+format, args...)) + "\n")
	for line := range strings.Lines(text.Printable(body)) {
		if hasMarker(line, ledgerMarker) {
			line = fmt.Sprintf("(the ledger, %d bytes)", len(line))
		}
		out.WriteString(strings.TrimSpace("| "+line) + "\n")
	}
	_, err := io.WriteString(d.out, strings.ReplaceAll(out.String(), "##[", "## ["))
	return err
}

func (d dryRun) SetStatus(_ context.Context, commit string, s forge.Status) (string, error) {
	return "", d.say(s.Description, "set the status %s of %.12s to %s", s.Name, commit, s.State)
}

func (d dryRun) AddComment(_ context.Context, body string) (forge.Comment, error) {
	return forge.Comment{}, d.say(body, "add a comment")
}

func (d dryRun) EditComment(_ context.Context, c forge.Comment, body string) error {
	return d.say(body, "edit comment %d", c.ID)
}

func (d dryRun) DeleteComment(_ context.Context, c forge.Comment) error {
	return d.say("", "delete comment %d", c.ID)
}

func (d dryRun) DraftReview(_ context.Context, _, _ string, comments []forge.Inline) (forge.Review, error) {
	for _, c := range comments {
		at := fmt.Sprintf("%s:%d", c.Path, c.Line)
		if c.EndLine > c.Line {
			at += fmt.Sprintf("-%d", c.EndLine)
		}
		if c.OldSide {
			at += " (removed)"
		}
		if err := d.say(c.Body, "comment on %s", at); err != nil {
			return forge.Review{}, err
		}
	}
	return forge.Review{}, nil
}

func (d dryRun) SubmitReview(_ context.Context, r forge.Review) error {
	return d.say(r.Body, "submit the inline comments as one review")
}

func (d dryRun) RemoveReview(_ context.Context, r forge.Review, _ string) error {
	return d.say("", "remove review %d", r.ID)
}

func (d dryRun) Resolve(_ context.Context, t forge.Thread, resolved bool) error {
	if resolved {
		return d.say("", "resolve the thread of comment %d or, if the forge cannot and nobody has answered, delete it", t.Comments[0].ID)
	}
	return d.say("", "reopen the thread of comment %d", t.Comments[0].ID)
}
