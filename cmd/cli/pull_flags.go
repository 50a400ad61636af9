package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/actions"
	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/cmd/internal/flow"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
)

// pullFlags make eval and review read a pull request, and publish on it.
type pullFlags struct {
	forgeFlags
	publish, again bool
	wait           time.Duration
	// slow is set when gathering the reviews takes long enough for a pending status, and for people to comment.
	slow bool
}

func (f *pullFlags) register(cmd *cobra.Command) {
	f.forgeFlags.register(cmd)
	cmd.Flags().BoolVar(&f.publish, "publish", false, "publish the report on the pull request")
	cmd.Flags().DurationVar(&f.wait, "wait", 0, "with --pr, wait up to `DURATION`, such as 15m, for hosted bots to finish on the head")
}

func (f *pullFlags) writes() bool { return f.publish || f.dryRun }
func (f *pullFlags) wanted() bool { return f.number != "" || f.writes() }

// unused refuses a flag that would have no effect.
func (f *pullFlags) unused(cmd *cobra.Command) error {
	for _, name := range []string{"forge", "forge-url", "repo", "bot-login", "status-name", "status-url", "wait", "again"} {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s goes with --pr or --publish", name)
		}
	}
	return nil
}

// judgement is what one run of eval or review has opened.
type judgement struct {
	*evalFlags
	cmd     *cobra.Command
	session *judge.Session
	// onForge is nil without a pull request.
	onForge *flow.Pull
	event   actions.Event
	// statusCommit is the judged commit, once it is known to be one that this run may set a status on.
	statusCommit string
	// pending is set while the status that this run set is pending.
	pending bool
}

func (r *judgement) connect() (err error) {
	switch {
	case !r.pr.wanted():
		return r.pr.unused(r.cmd)
	case r.pr.wait < 0:
		return errors.New("--wait must not be below zero")
	case r.pull != "":
		return errors.New("--pr and --publish read the pull request from the forge; leave out --pull")
	case r.pr.writes() && (r.options.NoChange || r.options.Diff != ""):
		return errors.New("only a commit's report can be published; leave out --diff and --no-change")
	case r.pr.writes() && (r.options.Worktree || r.options.Staged):
		return errors.New("only a commit's report can be published; leave out --worktree and --staged")
	}
	r.onForge, r.event, err = r.pr.open(r.cmd, r.pr.writes(), r.outputs.aside(r.cmd))
	return err
}

// prepare opens the change once. If the head has moved by a later reading, publishing says so.
func (r *judgement) prepare(ctx context.Context, state *publish.State) (err error) {
	if r.session != nil {
		return nil
	}
	if r.pr.again {
		if err := r.onForge.CheckReviewed(ctx, state); err != nil {
			return err
		}
	}
	if o := &r.options; state != nil && !o.NoChange && o.Diff == "" {
		if err := r.chooseRevisions(ctx, state); err != nil {
			return err
		}
		if r.pr.writes() && (o.Head == state.Head || o.Head == r.event.Head) {
			r.statusCommit = o.Head
		}
	}
	r.options.Queued = r.event.Queued
	r.session, err = r.open(r.cmd)
	return err
}

func (r *judgement) close() {
	if r.session != nil {
		_ = r.session.Close()
	}
}

// chooseRevisions judges the pull request's own head, where a job has checked out a trial merge.
func (r *judgement) chooseRevisions(ctx context.Context, state *publish.State) error {
	o := &r.options
	if !o.Worktree && !o.Staged {
		o.Head = cmp.Or(o.Head, r.event.Head, state.Head)
	}
	if r.pr.writes() && !r.event.Queued && o.Head == r.event.Head && o.Head != state.Head {
		return fmt.Errorf("this job is stale: it is for %.12s, but the pull request's head is now %.12s", o.Head, state.Head)
	}
	// Between other revisions than the pull request's own, an empty change is a mistake in the flags.
	ownHead := o.Head == state.Head || o.Head == r.event.Head
	o.AllowEmpty = o.AllowEmpty || ownHead && slices.Contains([]string{"", state.Base, "origin/" + state.BaseRef}, o.Base)
	if o.Base = cmp.Or(o.Base, r.event.Base); o.Base != "" {
		return nil
	}
	repo, err := git.Open(ctx, cmp.Or(o.Dir, "."))
	if err != nil {
		return err
	}
	defer repo.Close()
	has := func(rev string) bool {
		_, err := repo.Resolve(ctx, rev, rev)
		return err == nil
	}
	if o.Head == state.Head && !has(o.Head) {
		return fmt.Errorf("the pull request's head, %.12s, is not in this clone; fetch it with `git fetch origin %s`", o.Head, r.pr.headRef)
	}
	// A local branch of the base's name could be the pull request's own, so it is never used. Nor is a fork's.
	if o.Base = "origin/" + state.BaseRef; r.event.InFork || has(state.Base) && !contains(ctx, repo, o.Base, state.Base) {
		o.Base = state.Base
	}
	return nil
}

// contains says whether a branch exists, and is not behind a commit.
func contains(ctx context.Context, repo *git.Repo, branch, commit string) bool {
	revisions, err := repo.Resolve(ctx, branch, commit)
	return err == nil && revisions.MergeBase == commit
}

// showProgress works after a cancel too, so that no status stays pending.
func (r *judgement) showProgress(state forge.State, description string) {
	if r.statusCommit == "" {
		return
	}
	r.pending = state == forge.Pending
	limit := time.Minute
	if r.cmd.Context().Err() != nil && actions.Detect(os.Getenv).Kind != "" {
		limit = statusGrace
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.cmd.Context()), limit)
	defer cancel()
	if err := r.onForge.Target.SetStatus(ctx, r.statusCommit, state, description, r.pr.statusURL); err != nil && !errors.Is(err, publish.ErrReadOnly) {
		warn(r.cmd, "setting the status: "+err.Error())
	}
}

// aside is where to print what is not the report: standard output, unless a program may be reading that.
func (o *outputs) aside(cmd *cobra.Command) io.Writer {
	all, _ := o.parse() // it was checked before any work
	if slices.ContainsFunc(all, func(out output) bool { return out.file == "" && out.format != "text" && out.format != "github" }) {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}
