package facts

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/schemas"
)

type change struct {
	Known       bool             `json:"known"`
	Base        string           `json:"base"`
	Head        string           `json:"head"`
	Commits     []schemas.Commit `json:"commits"`
	Uncovered   []string         `json:"uncovered"`
	EditsPolicy bool             `json:"edits_policy"`
	PolicyError string           `json:"policy_error"`

	BasePolicyError string   `json:"base_policy_error"`
	Target          string   `json:"target"`
	Repository      string   `json:"repository"`
	OwnersKnown     bool     `json:"owners_known"`
	Unread          []string `json:"unread"`
}

type file struct {
	Path      string                 `json:"path"`
	OldPath   string                 `json:"old_path"`
	Status    schemas.FileStatus     `json:"status"`
	Binary    bool                   `json:"binary"`
	TooLarge  bool                   `json:"too_large"`
	Generated bool                   `json:"generated"`
	Vendored  bool                   `json:"vendored"`
	Mode      string                 `json:"mode"`
	OldMode   string                 `json:"old_mode"`
	Size      int64                  `json:"size"`
	Owners    []string               `json:"owners"`
	OldOwners []string               `json:"old_owners"`
	Added     []schemas.NumberedLine `json:"added"`
	Removed   []schemas.NumberedLine `json:"removed"`
}

// Target is the branch that the change merges into, or "". The pull request knows best.
func (run Run) Target() string {
	target := cmp.Or(cmp.Or(run.Pull, &schemas.Pull{}).Target, cmp.Or(run.Change, &schemas.Change{}).Target)
	// CI systems give the branch in these forms too, and an override for it must still apply.
	for _, prefix := range []string{"refs/heads/", "refs/remotes/origin/", "origin/"} {
		if branch, ok := strings.CutPrefix(target, prefix); ok {
			return branch
		}
	}
	return target
}

func convertChange(run Run, read map[string]*readFile) *ast.Term {
	files := run.Converted[run.Lines]
	if files == nil {
		files = toTerm(lists.Map(cmp.Or(run.Change, &schemas.Change{}).Files, func(f schemas.File) file { return newFile(f, run.Lines) }))
		if run.Converted != nil {
			run.Converted[run.Lines] = files
		}
	}
	object, _ := toTerm(newChange(run, read)).Value.(ast.Object)
	object.Insert(ast.StringTerm("files"), files)
	return ast.NewTerm(object)
}

func newChange(run Run, read map[string]*readFile) change {
	c := cmp.Or(run.Change, &schemas.Change{})
	return change{
		Known: run.Change != nil, Base: c.Base, Head: c.Head, Commits: c.Commits,
		Uncovered: run.Uncovered, EditsPolicy: run.EditsPolicy, PolicyError: run.PolicyError, BasePolicyError: run.BasePolicyError,
		Target: run.Target(), Repository: cmp.Or(cmp.Or(run.Pull, &schemas.Pull{}).Repository, c.Repository), OwnersKnown: c.OwnersKnown,
		Unread: slices.DeleteFunc(slices.Sorted(maps.Keys(read)), func(path string) bool { return !read[path].Unread }),
	}
}

func newFile(f schemas.File, lines bool) file {
	if !lines {
		f.Hunks = nil
	}
	if f.OldPath == "" {
		f.OldOwners = f.Owners
	}
	return file{
		Path: f.Path, OldPath: cmp.Or(f.OldPath, f.Path), Status: f.Status, Mode: f.Mode, OldMode: f.OldMode,
		Binary: f.Binary, TooLarge: f.TooLarge, Generated: f.Generated, Vendored: f.Vendored,
		Added: f.Added(), Removed: f.Removed(), Size: f.Size, Owners: f.Owners, OldOwners: f.OldOwners,
	}
}
