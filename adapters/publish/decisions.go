package publish

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxCommandsPerComment = 100
	maxIgnoredCommands    = 10
	maxReason             = 2000
)

func (c Command) status() schemas.Status {
	switch c.Verb {
	case "decline":
		return schemas.Declined
	case "defer":
		return schemas.Deferred
	case "reopen":
		return schemas.Open
	}
	return ""
}

func (c Command) decides() bool { return c.status() != "" }

// commandComment is a comment that holds commands.
type commandComment struct {
	forge.Comment
	commands []Command
	other    string
	// above is what precedes it in its thread.
	above []forge.Comment
}

// commandComments are oldest first. Times are in whole seconds, so ids break ties.
func (v *view) commandComments() []commandComment {
	var list []commandComment
	add := func(c forge.Comment, above []forge.Comment) {
		if commands, other := Commands(c.Body); len(commands) > 0 && !v.ours(c) {
			list = append(list, commandComment{c, commands[:min(len(commands), maxCommandsPerComment)], other, above})
		}
	}
	for _, c := range v.remarks() {
		add(c, nil)
	}
	for _, thread := range v.threads {
		for i, c := range thread.Comments {
			add(c, thread.Comments[:i])
		}
	}
	slices.SortFunc(list, func(a, b commandComment) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return list
}

func (comment commandComment) name() string {
	switch {
	case comment.ID < 0:
		return fmt.Sprintf("review-%d", -comment.ID)
	case comment.Review != 0:
		return fmt.Sprintf("reply-%d", comment.ID)
	}
	return fmt.Sprintf("comment-%d", comment.ID)
}

// decisions are derived afresh from the comments. Policy judges whose count.
func (r *reading) decisions(ctx context.Context) []schemas.Decision {
	var decisions []schemas.Decision
	for _, comment := range r.commandComments() {
		genuine := r.genuine(ctx, comment)
		for _, command := range comment.commands {
			id, reason := cutID(command.Rest)
			var thread string
			if id == "" {
				id, thread = r.subject(ctx, comment)
			}
			switch {
			case slices.Contains([]string{"review", "rerun", "forget"}, command.Verb):
			case !command.decides():
				r.ignore(ctx, comment, "the commands are decline, defer, reopen and forget")
			case id+thread == "":
				r.ignore(ctx, comment, "it needs a finding's id, such as 3a9c1e27; a label such as I1 changes from round to round")
			case !genuine && command.status() != schemas.Open: // a doubtful reopening errs on the safe side
				r.ignore(ctx, comment, "the comment was edited, perhaps by someone else; write a new one")
			default:
				decisions = append(decisions, schemas.Decision{
					Finding: id, Thread: thread, Status: command.status(), Reason: text.Clip(cmp.Or(reason, comment.other), maxReason),
					By: comment.Author, Permission: r.permission(ctx, comment.Author), Comment: comment.name(),
				})
			}
		}
	}
	return decisions
}

// genuine says whether a comment's words are its author's. Anyone with write access can edit them.
func (r *reading) genuine(ctx context.Context, comment commandComment) bool {
	// A push touches a reply too, so one that a verdict has seen goes on counting.
	if _, heard := r.heard[comment.name()]; comment.Touched && !heard {
		return false
	}
	return !comment.Edited || comment.Author != "" && strings.EqualFold(r.editor(ctx, comment.Comment), comment.Author)
}

// subject is the one finding that a reply answers, or else the thread that somebody else started, which may be a hosted
// bot. Gitea has one thread for each line, so there can be several; those of the review that the reply joined come first.
func (r *reading) subject(ctx context.Context, comment commandComment) (finding, thread string) {
	var all, sameReview []string
	for i, c := range comment.above {
		if id := r.findingOf(c); id != "" || !r.ours(c) && (i == 0 || c.Opens && c.Review == comment.Review) {
			all = append(all, id)
			if c.Review == comment.Review {
				sameReview = append(sameReview, id)
			}
		}
	}
	if len(sameReview) > 0 {
		all = sameReview
	}
	switch all = slices.Compact(all); {
	case len(all) != 1:
		return "", ""
	case all[0] == "" && r.mayWrite(ctx, comment.Author):
		return "", threadID(comment.above)
	}
	return all[0], ""
}

// ignore tells a maintainer why a command did nothing. Others get no notice, or anyone could fill the summary.
func (r *reading) ignore(ctx context.Context, comment commandComment, why string) {
	if len(r.doubts) < maxIgnoredCommands && r.mayWrite(ctx, comment.Author) {
		detail := fmt.Sprintf("a command by %s (%s) was ignored: %s", comment.Author, comment.name(), why)
		r.doubts = append(r.doubts, schemas.Doubt{Kind: schemas.DoubtIgnoredCommand, Detail: detail})
	}
}
