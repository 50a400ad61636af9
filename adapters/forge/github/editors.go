package github

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

const editorsQuery = `query Editors($ids: [ID!]!) { nodes(ids: $ids) { ... on Comment { lastEditedAt editor { __typename login } } } }`

type lastEdit struct {
	LastEditedAt string
	Editor       *actor
}

func (c *client) Editor(ctx context.Context, comment forge.Comment) (string, error) {
	editors, err := c.Editors(ctx, []forge.Comment{comment})
	return cmp.Or(editors...), err
}

func (c *client) Editors(ctx context.Context, comments []forge.Comment) (editors []string, err error) {
	for page := range slices.Chunk(comments, pageSize) {
		var ids []string
		for _, comment := range page {
			ids = append(ids, comment.Node)
		}
		// A comment that has been deleted meanwhile is an error beside the answers for the others.
		var data struct{ Nodes []*lastEdit }
		if err := c.query(ctx, editorsQuery, variables{"ids": ids}, &data); err != nil && !unanswerable(err) {
			return nil, err
		}
		edits := make([]*lastEdit, len(page))
		copy(edits, data.Nodes)
		for i, edit := range edits {
			editors = append(editors, edit.by(page[i].Author))
		}
	}
	return editors, nil
}

func (e *lastEdit) by(author string) string {
	switch {
	case e == nil, e.Editor == nil && e.LastEditedAt != "": // the comment or the editor's account is gone
		return ""
	case e.Editor == nil: // its time moved for another reason
		return author
	case e.Editor.Type == "Bot":
		return strings.TrimSuffix(e.Editor.Login, "[bot]") + "[bot]"
	}
	return e.Editor.Login
}
