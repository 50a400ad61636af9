package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
	"github.com/reviewctl/reviewctl/schemas"
)

// discussions leaves out GitLab's own notes, and internal ones, which a reviewer could repeat in public.
func (c *client) discussions(ctx context.Context) ([]*sdk.Discussion, error) {
	if _, err := c.known(ctx); err != nil {
		return nil, err
	}
	list, err := all(func(page sdk.ListOptions) ([]*sdk.Discussion, *sdk.Response, error) {
		return c.api.Discussions.ListMergeRequestDiscussions(c.project, c.number, &sdk.ListMergeRequestDiscussionsOptions{ListOptions: page}, sdk.WithContext(ctx))
	})
	for _, d := range list {
		d.Notes = slices.DeleteFunc(d.Notes, func(n *sdk.Note) bool {
			return n == nil || n.System || n.Internal || n.Confidential //nolint:staticcheck // older servers know only that name
		})
	}
	return slices.DeleteFunc(list, func(d *sdk.Discussion) bool { return len(d.Notes) == 0 }), err
}

// isThread does not count the summary, which GitLab turns into a thread when someone answers it.
func isThread(d *sdk.Discussion) bool {
	first := d.Notes[0]
	return first.Position != nil || !d.IndividualNote && !isMarked(first.Body)
}

func (c *client) comment(n *sdk.Note) forge.Comment {
	created, updated := value(n.CreatedAt), value(n.UpdatedAt)
	return forge.Comment{
		ID: n.ID, URL: fmt.Sprintf("%s#note_%d", value(c.request).WebURL, n.ID), Body: unguard(n.Body),
		Author:  c.login(&sdk.BasicUser{ID: n.Author.ID, Username: n.Author.Username}),
		Created: created, Updated: updated, Edited: updated.After(created), Account: account(n.Author.Username),
	}
}

func (c *client) Comments(ctx context.Context) ([]forge.Comment, error) {
	list, err := c.discussions(ctx)
	var comments []forge.Comment
	for _, d := range slices.DeleteFunc(list, isThread) {
		for _, n := range d.Notes {
			comments = append(comments, c.comment(n))
		}
	}
	slices.SortFunc(comments, func(a, b forge.Comment) int { return cmp.Compare(a.ID, b.ID) })
	return comments, err
}

func (c *client) Reviews(ctx context.Context) ([]forge.Review, []forge.Thread, error) {
	list, err := c.discussions(ctx)
	if err != nil {
		return nil, nil, err
	}
	var threads []forge.Thread
	for _, d := range slices.DeleteFunc(list, func(d *sdk.Discussion) bool { return !isThread(d) }) {
		versions, err := c.history(ctx)
		if err != nil {
			return nil, nil, err
		}
		threads = append(threads, c.thread(d, headsUntil(versions, value(d.Notes[0].CreatedAt))))
	}
	approvals, err := c.approvals(ctx)
	if err != nil {
		return nil, nil, err
	}
	objections, err := c.objections(ctx)
	return append(approvals, objections...), threads, err
}

// thread is given the heads up to the time at which it was started.
func (c *client) thread(d *sdk.Discussion, heads []string) forge.Thread {
	t := forge.Thread{Node: d.ID, Resolved: !slices.ContainsFunc(d.Notes, func(n *sdk.Note) bool { return !n.Resolved })}
	if t.Resolved {
		last := slices.MaxFunc(d.Notes, func(a, b *sdk.Note) int { return value(a.ResolvedAt).Compare(value(b.ResolvedAt)) })
		t.ResolvedBy = last.ResolvedBy.Username
	}
	var commit string
	if at := d.Notes[0].Position; at != nil {
		// A push moves a position to the new head if its line is still there.
		if t.Path, t.Outdated = cmp.Or(at.NewPath, at.OldPath), at.HeadSHA != c.request.SHA; !t.Outdated {
			t.Line = int(cmp.Or(at.NewLine, at.OldLine))
		}
		// Where it was before it moved is not told. It must not seem to have been written on the later commit.
		if commit, t.Cited = at.HeadSHA, cited(at); !slices.Contains(heads, commit) {
			commit, t.Cited = newest(heads), schemas.Location{Path: t.Path}
		}
	}
	for _, n := range d.Notes {
		comment := c.comment(n)
		comment.Review, comment.Commit = forge.UnknownReview, commit
		t.Comments = append(t.Comments, comment)
	}
	return t
}

func cited(at *sdk.NotePosition) schemas.Location {
	start := value(value(at.LineRange).StartRange)
	place, first := schemas.Location{Path: cmp.Or(at.NewPath, at.OldPath), Line: int(at.NewLine)}, int(start.NewLine)
	if at.NewLine == 0 && at.OldLine > 0 {
		place.Side, place.Line, first = schemas.SideOld, int(at.OldLine), int(start.OldLine)
	}
	if 0 < first && first < place.Line {
		place.Line, place.EndLine = first, place.Line
	}
	return place
}

// Editor asks GraphQL, since REST names no editor. Resolving a thread moves its notes' times too.
func (c *client) Editor(ctx context.Context, comment forge.Comment) (string, error) {
	query := sdk.GraphQLQuery{
		Query:     `query Editor($id: NoteID!) { note(id: $id) { lastEditedBy { username } } }`,
		Variables: map[string]any{"id": fmt.Sprint("gid://gitlab/Note/", comment.ID)},
	}
	var answer struct {
		Errors []any
		Data   struct {
			Note *struct{ LastEditedBy *struct{ Username string } }
		}
	}
	err := c.sleep.Retry(ctx, func() error {
		answer.Errors = nil
		_, err := c.api.GraphQL.Do(query, &answer, sdk.WithContext(ctx))
		return reply.Plain(err)
	})
	switch note := answer.Data.Note; {
	case forge.Unavailable(err) || forge.Answered(err, http.StatusUnauthorized):
		return "", nil
	case err != nil || note == nil || len(answer.Errors) > 0:
		return "", err
	case note.LastEditedBy == nil:
		return comment.Author, nil
	default:
		return note.LastEditedBy.Username, nil
	}
}
