package facts

import (
	"cmp"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
)

func (in *Input) pull(given *schemas.Pull) *ast.Term {
	pull := cmp.Or(given, &schemas.Pull{})
	return in.object(fields{
		"known", flag(given != nil),
		"number", count(pull.Number),
		"title", text(pull.Title),
		"body", text(pull.Body),
		"author", text(pull.Author),
		"draft", flag(pull.Draft),
		"labels", list(pull.Labels, func(l schemas.Label) *ast.Term {
			return in.object(fields{"name", text(l.Name), "by", text(l.By), "permission", in.permission(l.Permission)})
		}),
		"approvals", list(pull.Approvals, func(a schemas.Approval) *ast.Term {
			return in.object(fields{
				"author", text(a.Author), "permission", in.permission(a.Permission),
				"state", in.word(cmp.Or(a.State, "approved")), "head", text(a.Head),
			})
		}),
		"threads", list(pull.Threads, in.thread),
		"comments", list(pull.Comments, in.comment),
	})
}

func (in *Input) thread(thread schemas.Thread) *ast.Term {
	var opening schemas.Comment
	if len(thread.Comments) > 0 {
		opening = thread.Comments[0]
	}
	return in.object(fields{
		"id", text(thread.ID),
		"path", text(thread.Path),
		"line", count(thread.Line),
		"resolved", flag(thread.Resolved),
		"outdated", flag(thread.Outdated),
		"author", text(opening.Author),
		"permission", in.permission(opening.Permission),
		"comments", list(thread.Comments, in.comment),
	})
}

func (in *Input) comment(c schemas.Comment) *ast.Term {
	return in.object(fields{"author", text(c.Author), "permission", in.permission(c.Permission), "body", text(c.Body)})
}

func (in *Input) permission(permission schemas.Permission) *ast.Term {
	return word(in.terms, cmp.Or(permission, schemas.PermissionNone))
}
