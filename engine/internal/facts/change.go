package facts

import (
	"cmp"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
)

func (in *Input) change(run Run) *ast.Term {
	change := cmp.Or(run.Change, &schemas.Change{})
	return in.object(fields{
		"known", flag(run.Change != nil),
		"base", text(change.Base),
		"head", text(change.Head),
		"files", list(change.Files, func(file schemas.File) *ast.Term { return in.file(file, run.Lines) }),
		"commits", list(change.Commits, in.commit),
		"uncovered", list(run.Uncovered, text),
		"edits_policy", flag(run.EditsPolicy),
		"policy_error", text(run.PolicyError),
	})
}

func (in *Input) file(file schemas.File, lines bool) *ast.Term {
	if !lines {
		file.Hunks = nil
	}
	return in.object(fields{
		"path", text(file.Path),
		"old_path", text(cmp.Or(file.OldPath, file.Path)),
		"status", word(in.terms, file.Status),
		"binary", flag(file.Binary),
		"too_large", flag(file.TooLarge),
		"generated", flag(file.Generated),
		"vendored", flag(file.Vendored),
		"mode", in.word(file.Mode),
		"old_mode", in.word(file.OldMode),
		"added", list(file.Added(), in.line),
		"removed", list(file.Removed(), in.line),
	})
}

func (in *Input) line(line schemas.NumberedLine) *ast.Term {
	return in.object(fields{"line", count(line.Line), "text", text(line.Text)})
}

func (in *Input) commit(c schemas.Commit) *ast.Term {
	return in.object(fields{
		"sha", text(c.SHA), "subject", text(c.Subject), "body", text(c.Body), "author", text(c.Author), "merge", flag(c.Merge),
	})
}
