package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/cmd/internal/record"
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
}

func (f *evalFlags) register(cmd *cobra.Command) {
	f.caseFlags.register(cmd)
	f.outputs.register(cmd)
	f.pr.register(cmd)
	cmd.Flags().StringVar(&f.record, "record", "", "save in `FILE` everything that 'reviewctl replay' needs")
}

// spare refuses to write over an input, which may be named as FORMAT:FILE.
func (f *evalFlags) spare(input string) error {
	_, declared, _ := strings.Cut(input, ":")
	for _, path := range []string{input, declared} {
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
	if f.pr.wanted() {
		return f.runOnPull(cmd, gather, evidence)
	}
	if err := f.pr.unused(cmd); err != nil {
		return err
	}
	result, err := f.judge(cmd, gather, &evidence)
	if err != nil {
		return err
	}
	if err := f.outputs.write(cmd, result.Report); err != nil {
		return err
	}
	return exitCode(result.Report.Verdict.ExitCode())
}

// judge gathers the reviews into the evidence, and judges it as it then is.
func (f *evalFlags) judge(cmd *cobra.Command, gather gatherer, evidence *judge.Evidence) (*engine.Result, error) {
	session, err := f.open(cmd)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	if evidence.Reviews, err = gather(cmd.Context(), session, *evidence); err != nil {
		return nil, err
	}
	return f.evaluate(cmd.Context(), session, *evidence)
}

// evaluate holds the ledger's lock while it judges, so that a decision made meanwhile is not lost.
func (f *evalFlags) evaluate(ctx context.Context, session *judge.Session, evidence judge.Evidence) (result *engine.Result, err error) {
	if f.ledger == "" {
		return f.evaluateAndRecord(ctx, session, evidence)
	}
	err = ledger.Update(ctx, f.ledger, func(stored *schemas.Ledger) (*schemas.Ledger, error) {
		evidence.Ledger = publish.Later(stored, evidence.Ledger)
		if result, err = f.evaluateAndRecord(ctx, session, evidence); err != nil {
			return nil, err
		}
		return result.Ledger, nil
	})
	return result, err
}

func (f *evalFlags) evaluateAndRecord(ctx context.Context, session *judge.Session, evidence judge.Evidence) (*engine.Result, error) {
	if f.record == "" {
		return session.Evaluate(ctx, evidence)
	}
	in := session.Input(evidence)
	recording, err := record.Start(&in, session.Source, session.OrgSource)
	if err != nil {
		return nil, err
	}
	result, err := judge.Guard(ctx, in, f.options, engine.Evaluate)
	if err != nil {
		return nil, err
	}
	return result, recording.Save(f.record, result.Report)
}
