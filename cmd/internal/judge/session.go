// Package judge brings a change and its policy in from the outside world, and hands them to the engine.
package judge

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/reviewctl/reviewctl/adapters/bots"
	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// Options say which change to judge, and by which policy. They mirror the flags of `reviewctl eval`.
type Options struct {
	// Dir is a folder in the repository. It defaults to the working folder.
	Dir        string
	Base, Head string
	Diff, Tree string
	NoChange   bool
	AllowEmpty bool
	// Worktree and Staged take the place of Head.
	Worktree, Staged bool
	// OwnFiles are the command's inputs and outputs. Lying untracked in the work tree, they are no part of a change.
	OwnFiles []string
	// Target names the branch that the change merges into, where the base does not.
	Target string

	Policy, OrgPolicy string
	// Source and OrgSource, if set, are what the caller has already read of Policy and OrgPolicy.
	Source, OrgSource *engine.PolicySource
	// Now defaults to today in UTC.
	Now string
	// Timeout bounds each loading and each evaluation. It defaults to DefaultTimeout.
	Timeout time.Duration

	// Queued says that the head is a merge queue's commit, and not the pull request's own.
	Queued bool

	// BeforePush says that an author is judging their own branch, as they are with Worktree and Staged.
	BeforePush bool

	// NoVerdict is for a caller that judges nothing, and so need not hear of edits that are left out.
	NoVerdict bool
	// NoFlags is for a caller that has none of these flags. Errors then recommend none.
	NoFlags bool

	Stdin io.Reader
	// Warn may be nil.
	Warn func(string)
}

// Session is one change with the policy that judges it.
type Session struct {
	// Change and Tree are nil under NoChange. Repo is nil then, and with a patch.
	Change *schemas.Change
	Tree   schemas.Tree
	Repo   *git.Repo
	Config schemas.Config
	// Bots are the hosted bots among the reviewers.
	Bots bots.Set

	// Source and OrgSource are the policy's files. OrgSource may be nil.
	Source    engine.PolicySource
	OrgSource *engine.PolicySource

	// treeAt returns the files of another commit, or nil. It is nil without a repository.
	treeAt func(id string) schemas.Tree

	options Options
	policy  *engine.Policy
	// proposed is the policy that the change leaves behind, if it edits the policy and that loads.
	proposed                     *engine.Policy
	policyError, basePolicyError string
}

// Evidence is what a change is judged on.
type Evidence struct {
	Reviews []schemas.Review
	Pull    *schemas.Pull
	Ledger  *schemas.Ledger
	Round   int
	// Closed says that the pull request is closed or merged.
	Closed bool
}

// Open reads the change and loads the policy. Close the session when done.
func Open(ctx context.Context, options Options) (*Session, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	// The built-in rules are compiled once. Starting now hides that behind git; loadPolicy reports any error.
	go func() { _, _ = engine.LoadPolicy(engine.PolicySource{}, nil) }()

	s := &Session{options: options}
	var err error
	switch {
	case options.NoChange:
		err = s.loadPolicy(ctx, git.Revisions{})
	case options.Diff != "":
		err = s.openPatch(ctx)
	default:
		err = s.openRepository(ctx)
	}
	if err == nil {
		err = s.loadProposedPolicy(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.warnOfUnusedPolicy()
	return s, nil
}

func (o *Options) complete() error {
	switch {
	case o.NoChange && o.Diff+o.Tree+o.Base+o.Head != "":
		return errors.New("--no-change cannot be used with --base, --head, --diff or --tree")
	case o.NoChange && o.Target != "":
		return errors.New("--target needs a change; with --no-change, give the branch as target in the --pull file")
	case o.Diff != "" && o.Base+o.Head != "":
		return errors.New("--diff takes the place of --base and --head; give one or the other")
	case o.Worktree && o.Staged:
		return errors.New("--worktree includes what --staged judges; give one or the other")
	case o.uncommitted() != "" && (o.NoChange || o.Diff+o.Head != ""):
		return errors.New("--" + string(o.uncommitted()) + " cannot be used with --head, --diff or --no-change")
	case o.Tree != "" && o.Diff == "":
		return errors.New("--tree goes with --diff; without a patch, files are read from git")
	case o.Timeout < 0:
		return errors.New("--policy-timeout must be above zero")
	}
	o.Dir = cmp.Or(o.Dir, ".")
	o.Now = cmp.Or(o.Now, time.Now().UTC().Format(time.DateOnly))
	if _, err := time.Parse(time.DateOnly, o.Now); err != nil {
		return errors.New("--now " + o.Now + " is not a date; write it as YYYY-MM-DD")
	}
	return nil
}

// advice is the part of an error that recommends a flag.
func (o Options) advice(text string) string {
	if o.NoFlags {
		return ""
	}
	return text
}

// Close ends the processes that the session started.
func (s *Session) Close() error {
	if s.Repo == nil {
		return nil
	}
	return s.Repo.Close()
}

// PolicyFile returns a file of the repository's policy in use, such as "context.md".
func (s *Session) PolicyFile(name string) ([]byte, bool) {
	data, ok := s.Source.Files[name]
	return data, ok
}

// Input returns all that the engine needs to judge the evidence.
func (s *Session) Input(evidence Evidence) engine.Input {
	evidence = s.withBots(evidence)
	in := engine.Input{
		Policy: s.policy, PolicyError: s.policyError, BasePolicyError: s.basePolicyError,
		Change: s.Change, Tree: s.Tree, Now: s.options.Now,
		Reviews: evidence.Reviews, Pull: evidence.Pull, Ledger: s.Anchored(evidence.Ledger), Round: evidence.Round,
	}
	if s.Change != nil && s.options.Target != "" {
		change := *s.Change
		change.Target, in.Change = s.options.Target, &change
	}
	if s.Repo != nil {
		in.Dir = s.Repo.Prefix()
	}
	return in
}

// Evaluate judges the evidence. It changes neither the session nor its argument.
func (s *Session) Evaluate(ctx context.Context, evidence Evidence) (*engine.Result, error) {
	s, err := s.TryPolicies(ctx, evidence)
	if err != nil {
		return nil, err
	}
	return s.EvaluateInput(ctx, s.Input(evidence))
}

// EvaluateInput is Evaluate for what Input returned.
func (s *Session) EvaluateInput(ctx context.Context, in engine.Input) (*engine.Result, error) {
	return Guard(ctx, in, s.options, engine.Evaluate)
}

// PolicyInput returns what a rule sees in a stage, or with "" what any may see, as JSON.
func (s *Session) PolicyInput(ctx context.Context, evidence Evidence, stage, rule string) ([]byte, error) {
	return Guard(ctx, s.Input(evidence), s.options, func(ctx context.Context, in engine.Input) ([]byte, error) {
		return engine.RuleInput(ctx, in, stage, rule)
	})
}
