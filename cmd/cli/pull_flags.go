package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/actions"
	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// pullFlags make eval and review read a pull request, and publish on it.
type pullFlags struct {
	forgeFlags
	publish bool
	// slow is set when gathering the reviews takes long enough for a pending status, and for people to comment.
	slow bool
}

func (f *pullFlags) register(cmd *cobra.Command) {
	f.forgeFlags.register(cmd)
	cmd.Flags().BoolVar(&f.publish, "publish", false, "publish the report on the pull request")
}

func (f *pullFlags) writes() bool { return f.publish || f.dryRun }
func (f *pullFlags) wanted() bool { return f.number != "" || f.writes() }

// unused refuses a flag that would have no effect.
func (f *pullFlags) unused(cmd *cobra.Command) error {
	for _, name := range []string{"forge", "forge-url", "repo", "bot-login", "status-name", "status-url"} {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s goes with --pr or --publish", name)
		}
	}
	return nil
}

// pullRun is one judgement of a pull request.
type pullRun struct {
	*evalFlags
	cmd    *cobra.Command
	target *publish.Target
	event  actions.Event
	state  *publish.State
	// pending is set while the status that this run set is pending.
	pending bool
}

func (f *evalFlags) runOnPull(cmd *cobra.Command, gather gatherer, evidence judge.Evidence) (err error) {
	if f.pull != "" {
		return errors.New("--pr and --publish read the pull request from the forge; leave out --pull")
	}
	if f.pr.writes() && (f.options.NoChange || f.options.Diff != "") {
		return errors.New("only a commit's report can be published; leave out --diff and --no-change")
	}
	r := &pullRun{evalFlags: f, cmd: cmd}
	if r.target, r.event, err = f.pr.open(cmd, f.pr.writes(), f.outputs.aside(cmd)); err != nil {
		return err
	}
	if err := r.read(&evidence); err != nil {
		return err
	}
	if err := r.chooseRevisions(); err != nil {
		return err
	}
	result, err := r.judge(cmd, r.watch(gather, &evidence), &evidence)
	if err != nil {
		r.showProgress(forge.Errored, "No verdict; the job's log says why")
		return err
	}
	r.state.Annotate(result.Report)
	return r.deliver(result)
}

func (r *pullRun) read(evidence *judge.Evidence) (err error) {
	if r.state, err = r.target.Read(r.cmd.Context()); err == nil {
		evidence.Pull, evidence.Ledger = r.state.Pull, publish.Later(evidence.Ledger, r.state.Ledger)
	}
	return err
}

// chooseRevisions judges the pull request's own head, where a job has checked out a trial merge.
func (r *pullRun) chooseRevisions() error {
	o := &r.options
	if o.NoChange || o.Diff != "" {
		return nil
	}
	o.Head = cmp.Or(o.Head, r.event.Head, r.state.Head)
	if r.pr.writes() && !r.event.Queued && o.Head == r.event.Head && o.Head != r.state.Head {
		return fmt.Errorf("this job is stale: it is for %.12s, but the pull request's head is now %.12s", o.Head, r.state.Head)
	}
	if o.Base = cmp.Or(o.Base, r.event.Base); o.Base != "" {
		return nil
	}
	repo, err := git.Open(r.cmd.Context(), cmp.Or(o.Dir, "."))
	if err != nil {
		return err
	}
	defer repo.Close()
	has := func(rev string) bool {
		_, err := repo.Resolve(r.cmd.Context(), rev, rev)
		return err == nil
	}
	if o.Head == r.state.Head && !has(o.Head) {
		return fmt.Errorf("the pull request's head, %.12s, is not in this clone; fetch it with `git fetch origin refs/pull/%d/head`", o.Head, r.state.Pull.Number)
	}
	// A local branch of the base's name could be the pull request's own, so it is never used.
	if o.Base = "origin/" + r.state.BaseRef; has(r.state.Base) && !contains(r.cmd.Context(), repo, o.Base, r.state.Base) {
		o.Base = r.state.Base
	}
	return nil
}

// contains says whether a branch exists, and is not behind a commit.
func contains(ctx context.Context, repo *git.Repo, branch, commit string) bool {
	revisions, err := repo.Resolve(ctx, branch, commit)
	return err == nil && revisions.MergeBase == commit
}

// watch shows that slow work is under way, and reads the discussion again when it is done.
func (r *pullRun) watch(gather gatherer, evidence *judge.Evidence) gatherer {
	if !r.pr.slow {
		return gather
	}
	return func(ctx context.Context, session *judge.Session, before judge.Evidence) ([]schemas.Review, error) {
		r.showProgress(forge.Pending, "Reviewing")
		reviews, err := gather(ctx, session, before)
		if err != nil {
			return nil, err
		}
		if r.ledger == "" {
			evidence.Ledger = nil
		}
		return reviews, r.read(evidence)
	}
}

// showProgress works after a cancel too, so that no status stays pending.
func (r *pullRun) showProgress(state forge.State, description string) {
	if !r.pr.writes() || r.options.Head != r.state.Head && r.options.Head != r.event.Head && !r.pending {
		return
	}
	r.pending = state == forge.Pending
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.cmd.Context()), time.Minute)
	defer cancel()
	if err := r.target.SetStatus(ctx, r.options.Head, state, description, r.pr.statusURL); err != nil && !errors.Is(err, publish.ErrReadOnly) {
		warn(r.cmd, "setting the status: "+err.Error())
	}
}

// deliver publishes first, since that can add to the report, and writes the outputs whatever came of it.
func (r *pullRun) deliver(result *engine.Result) error {
	ctx, report := r.cmd.Context(), result.Report
	var err error
	switch {
	case !r.pr.writes():
		err = r.state.Attach(report, result.Ledger)
	case r.event.Queued:
		err = publishQueued(ctx, r.target, r.event, report, r.pr.statusURL)
	default:
		err = r.target.Publish(ctx, report, result.Ledger, r.pr.statusURL)
	}
	written := r.outputs.write(r.cmd, report)
	if errors.Is(err, publish.ErrReadOnly) {
		err = fallBack(r.cmd, &r.outputs, report, err)
	} else if err != nil && r.pending {
		r.showProgress(forge.Errored, "The verdict was not published; the job's log says why")
	}
	if err := errors.Join(err, written); err != nil {
		return err
	}
	return exitCode(report.Verdict.ExitCode())
}

// aside is where to print what is not the report: standard output, unless a program may be reading that.
func (o *outputs) aside(cmd *cobra.Command) io.Writer {
	all, _ := o.parse() // it was checked before any work
	if slices.ContainsFunc(all, func(out output) bool { return out.file == "" && out.format != "text" && out.format != "github" }) {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}
