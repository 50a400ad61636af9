package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/flow"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// gatherer returns the reviews of a change: eval reads them, and review runs the reviewers.
type gatherer func(context.Context, *judge.Session, judge.Evidence) ([]schemas.Review, error)

// evalFlags are the flags of the commands that end in a verdict.
type evalFlags struct {
	caseFlags
	outputs outputs
	record  string
	pr      pullFlags
	// remember keeps the ledger in the git folder.
	remember bool
}

func (f *evalFlags) register(cmd *cobra.Command) {
	f.caseFlags.register(cmd)
	f.outputs.register(cmd)
	f.pr.register(cmd)
	cmd.Flags().BoolVar(&f.remember, "remember", false, "remember this branch's rounds and decisions, in the git folder")
	cmd.Flags().StringVar(&f.record, "record", "", "save in `FILE` everything that 'reviewctl replay' needs, with the code unmasked")
}

// spare notes an input and refuses to write over it. It may be named as FORMAT:FILE.
func (f *evalFlags) spare(input string) error {
	_, declared, _ := strings.Cut(input, ":")
	for _, path := range []string{input, declared} {
		f.options.OwnFiles = append(f.options.OwnFiles, path)
		if sameFile(f.record, path) {
			return fmt.Errorf("--record would overwrite %s, which is in use; name another file", path)
		}
		if err := f.outputs.spare(path); err != nil {
			return err
		}
	}
	return nil
}

// run judges the change, writes the report, and returns the verdict's exit code.
func (f *evalFlags) run(cmd *cobra.Command, gather gatherer) error {
	if err := f.useBranchLedger(cmd); err != nil {
		return err
	}
	f.options.OwnFiles = slices.Concat(f.options.OwnFiles, f.outputs.files(), []string{f.record})
	for _, input := range []string{f.ledger, f.pull, f.options.Diff} {
		if err := f.spare(input); err != nil {
			return err
		}
	}
	if err := f.outputs.spare(f.record); err != nil {
		return err
	}
	evidence, err := f.evidence(cmd)
	if err != nil {
		return err
	}
	r := &judgement{evalFlags: f, cmd: cmd}
	if err := r.connect(); err != nil {
		return err
	}
	defer r.close()
	report, err := flow.Flow{
		Evidence: evidence, LedgerFile: f.ledger, Pull: r.onForge, Prepare: r.prepare, Slow: f.pr.slow || f.pr.wait > 0, Recheck: true,
		Gather: func(ctx context.Context, evidence judge.Evidence) (_ []schemas.Review, err error) {
			if evidence.Pull, err = r.awaitBots(ctx, evidence.Pull); err != nil {
				return nil, err
			}
			if f.pr.slow {
				r.showProgress(forge.Pending, "Reviewing")
			}
			return gather(ctx, r.session, evidence)
		},
		Evaluate: func(ctx context.Context, evidence judge.Evidence) (*engine.Result, error) {
			return flow.Evaluate(ctx, r.session, evidence, f.record)
		},
	}.Run(cmd.Context())
	if errors.Is(err, flow.ErrNothingToJudge) {
		fmt.Fprintln(cmd.ErrOrStderr(), "reviewctl:", err)
		return exitCode(schemas.Incomplete.ExitCode())
	}
	if report == nil {
		r.showProgress(forge.Errored, "No verdict; the job's log says why")
		return err
	}
	f.outputs.tree, f.outputs.checkAgain = r.session.Tree, f.checkAgain()
	written := f.outputs.write(cmd, report)
	if errors.Is(err, publish.ErrReadOnly) {
		err = fallBack(cmd, &f.outputs, report, err)
	} else if err != nil && r.pending {
		r.showProgress(forge.Errored, "The verdict was not published; the job's log says why")
	}
	if err := errors.Join(err, written); err != nil {
		return err
	}
	return exitCode(report.Verdict.ExitCode())
}

var plainWord = regexp.MustCompile(`^[\w./:=,@+-]+$`)

// checkAgain gives the command line, if running it again would see an author's edits. An agent that gets the report
// from a hook does not know it.
func (f *evalFlags) checkAgain() string {
	command := "reviewctl"
	for _, arg := range os.Args[1:] {
		if !plainWord.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(text.Line(arg), "'", `'\''`) + "'"
		}
		command += " " + arg
	}
	switch {
	case f.options.Worktree:
		return "run `" + command + "`"
	case f.options.Staged:
		return "stage your edits and run `" + command + "`"
	}
	return ""
}
