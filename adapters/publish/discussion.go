package publish

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/schemas"
)

// Discussion reads only what was said on the pull request. Unlike Read, it need not know which account publishes.
func (t *Target) Discussion(ctx context.Context) (*schemas.Pull, error) {
	if _, err := t.pull(ctx); err != nil {
		return nil, err
	}
	v, err := t.list(ctx)
	if err != nil {
		return nil, err
	}
	r := newReading(t, v)
	r.noPermissions = true
	pull := &schemas.Pull{Number: t.options.Number, Threads: r.threads(ctx), Comments: r.human(ctx), Reviews: r.reviewBodies(ctx)}
	return pull, r.err
}

// commentKey tells comments apart. The forges number those in threads and those outside separately.
type commentKey struct {
	id     int64
	inline bool
}

func keyOf(c forge.Comment) commentKey { return commentKey{c.ID, c.Review != 0} }

// editor is who last edited a comment that may have been edited, or "" if the forge does not say. Where the forge can,
// the first call asks about them all.
func (r *reading) editor(ctx context.Context, c forge.Comment) string {
	if _, known := r.editors[keyOf(c)]; known || r.err != nil || r.ours(c) {
		return r.editors[keyOf(c)]
	}
	lister, lists := r.forge.(forge.EditorLister)
	if !lists {
		r.editors[keyOf(c)], r.err = r.forge.Editor(ctx, c)
		return r.editors[keyOf(c)]
	}
	edited := r.remarks()
	for _, thread := range r.view.threads {
		edited = append(edited, thread.Comments...)
	}
	edited = slices.DeleteFunc(edited, func(c forge.Comment) bool { return !c.Edited || r.ours(c) })
	var logins []string
	logins, r.err = lister.Editors(ctx, edited)
	for i, login := range logins {
		r.editors[keyOf(edited[i])] = login
	}
	return r.editors[keyOf(c)]
}

// said is a comment without its commands. Decides says that one of those is a decision.
func (r *reading) said(ctx context.Context, c forge.Comment) (said schemas.Comment, decides bool) {
	commands, body := Commands(c.Body)
	said = schemas.Comment{
		Author: c.Author, Permission: r.permission(ctx, c.Author), Body: fit(body), URL: c.URL, Account: c.Account, Head: c.Commit,
	}
	if written := cmp.Or(c.Updated, c.Created); !written.IsZero() {
		said.Time = written.UTC().Format(time.RFC3339)
	}
	if c.Edited {
		said.EditedBy = r.editor(ctx, c)
	}
	said.Edited = (c.Edited || c.Touched) && said.EditedBy == ""
	if strings.EqualFold(said.EditedBy, c.Author) {
		said.EditedBy = ""
	}
	return said, slices.ContainsFunc(commands, Command.decides)
}

// human is what others said outside threads. Reviewers read it, and are not told of earlier findings or decisions, so a
// comment with a decision is left out whole: its other lines are usually the reason.
func (r *reading) human(ctx context.Context) (list []schemas.Comment) {
	for _, c := range slices.DeleteFunc(r.remarks(), r.ours) {
		if said, decides := r.said(ctx, c); said.Body != "" && (!decides || c.Account == schemas.AccountBot) {
			list = append(list, said)
		}
	}
	return list
}

func (r *reading) reviewBodies(ctx context.Context) (list []schemas.Comment) {
	for _, c := range r.remarks() {
		if c.ID < 0 && !r.ours(c) {
			said, _ := r.said(ctx, c)
			list = append(list, said)
		}
	}
	return list
}

func (r *reading) threads(ctx context.Context) (threads []schemas.Thread) {
	for _, thread := range r.view.threads {
		comments := r.inThread(ctx, thread)
		if len(comments) == 0 {
			continue
		}
		t := schemas.Thread{
			ID: threadID(thread.Comments), URL: thread.Comments[0].URL, Path: thread.Path, Line: thread.Line, Head: thread.Comments[0].Commit,
			Resolved: thread.Resolved, ResolvedBy: thread.ResolvedBy, Outdated: thread.Outdated, Comments: comments,
		}
		if thread.Cited.Path != "" {
			t.Cited = &thread.Cited
		}
		if r.isSelf(thread.ResolvedBy) && slices.ContainsFunc(thread.Comments, r.ours) {
			t.ResolverPermission = schemas.PermissionNone // we closed it, which decides nothing
		} else if thread.Resolved {
			t.ResolverPermission = r.permission(ctx, thread.ResolvedBy)
		}
		threads = append(threads, t)
	}
	return threads
}

func threadID(comments []forge.Comment) string { return strconv.FormatInt(comments[0].ID, 10) }

// inThread is human for a thread. It keeps whatever opens one, since that may be a bot's finding which quotes a command.
func (r *reading) inThread(ctx context.Context, thread forge.Thread) (list []schemas.Comment) {
	for i, c := range thread.Comments {
		if r.ours(c) {
			continue
		}
		said, decides := r.said(ctx, c)
		isReply := i > 0 && !c.Opens
		if isReply != (len(list) > 0) {
			said.Reply = &isReply
		}
		if !isReply || said.Body != "" && !decides {
			list = append(list, said)
		}
	}
	return list
}
