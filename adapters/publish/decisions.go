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
	maxCommandNotices     = 10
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

// order is a comment that holds commands.
type order struct {
	forge.Comment
	commands []Command
	other    string
	// above is what precedes it in its thread.
	above []forge.Comment
}

// orders are oldest first. Times are in whole seconds, so ids break ties.
func (v *view) orders() []order {
	var list []order
	add := func(c forge.Comment, above []forge.Comment) {
		if commands, other := Commands(c.Body); len(commands) > 0 && !v.ours(c) {
			list = append(list, order{c, commands[:min(len(commands), maxCommandsPerComment)], other, above})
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
	slices.SortFunc(list, func(a, b order) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return list
}

func (o order) name() string {
	switch {
	case o.ID < 0:
		return fmt.Sprintf("review-%d", -o.ID)
	case o.Review != 0:
		return fmt.Sprintf("reply-%d", o.ID)
	}
	return fmt.Sprintf("comment-%d", o.ID)
}

// decisions are derived afresh from the comments. Policy judges whose count.
func (r *reading) decisions(ctx context.Context) []schemas.Decision {
	var decisions []schemas.Decision
	for _, o := range r.orders() {
		genuine := r.genuine(ctx, o)
		for _, command := range o.commands {
			id, reason := cutID(command.Rest)
			switch id = cmp.Or(id, r.subject(o)); {
			case slices.Contains([]string{"review", "rerun", "forget"}, command.Verb):
			case !command.decides():
				r.ignore(ctx, o, "the commands are decline, defer, reopen and forget")
			case id == "":
				r.ignore(ctx, o, "it needs a finding's id, such as 3a9c1e27; a label such as I1 changes from round to round")
			case !genuine && command.status() != schemas.Open: // a doubtful reopening errs on the safe side
				r.ignore(ctx, o, "the comment was edited, perhaps by someone else; write a new one")
			default:
				decisions = append(decisions, schemas.Decision{
					Finding: id, Status: command.status(), Reason: text.Clip(cmp.Or(reason, o.other), maxReason),
					By: o.Author, Permission: r.permission(ctx, o.Author), Comment: o.name(),
				})
			}
		}
	}
	return decisions
}

// genuine says whether a comment's words are its author's. Anyone with write access can edit them.
func (r *reading) genuine(ctx context.Context, o order) bool {
	if !o.Edited || r.err != nil {
		return !o.Edited
	}
	var editor string
	editor, r.err = r.forge.Editor(ctx, o.Comment)
	return editor != "" && strings.EqualFold(editor, o.Author)
}

// subject is the one finding that a reply answers. Gitea has one thread for each line, so there can be several;
// those of the review that the reply joined come first.
func (r *reading) subject(o order) string {
	var all, sameReview []string
	for _, c := range o.above {
		if id := r.findingOf(c); id != "" {
			all = append(all, id)
			if c.Review == o.Review {
				sameReview = append(sameReview, id)
			}
		}
	}
	if len(sameReview) > 0 {
		all = sameReview
	}
	if len(all) != 1 {
		return ""
	}
	return all[0]
}

// ignore tells a maintainer why a command did nothing. Others get no notice, or anyone could fill the summary.
func (r *reading) ignore(ctx context.Context, o order, why string) {
	if len(r.notices) < maxCommandNotices && r.mayWrite(ctx, o.Author) {
		r.notices = append(r.notices, schemas.Notice{Rule: "forge.command", Reason: fmt.Sprintf("a command by %s (%s) was ignored: %s", o.Author, o.name(), why)})
	}
}
