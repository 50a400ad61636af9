// Package flow is the one path to a verdict that both binaries take: read the pull request, gather the reviews,
// evaluate, record and publish.
package flow

import (
	"context"
	"reflect"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/cmd/internal/record"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// Flow is one judgement. Its functions are the steps that touch the change and its policy, which reviewctl does
// in its own process and reviewd in a child.
type Flow struct {
	// Evidence is what is known at the start: from files, or from an earlier attempt.
	Evidence judge.Evidence
	// LedgerFile, if set, is read under its lock and gets the new round.
	LedgerFile string
	// Pull is nil without a forge.
	Pull *Pull

	// Prepare makes the change ready for the next step. The state is as just read, or nil without a forge.
	Prepare func(context.Context, *publish.State) error
	// Gather returns the reviews to judge. If it is nil, they are those of Evidence.
	Gather func(context.Context, judge.Evidence) ([]schemas.Review, error)
	// Slow says that people may comment while Gather runs, so everything is read again after it.
	Slow bool
	// Recheck reads the pull request once more after publishing, and judges again if it has changed. It is for jobs
	// that run side by side, of which any may be the last to write.
	Recheck bool
	// Evaluate judges and records. If it is called twice, the later result is the one that is published.
	Evaluate func(context.Context, judge.Evidence) (*engine.Result, error)
}

// Run returns the report if there is one, even when it could not be published.
func (f Flow) Run(ctx context.Context) (*schemas.Report, error) {
	evidence, state, err := f.Collect(ctx)
	if err != nil {
		return nil, err
	}
	const maxPublications = 3
	for n := 1; ; n++ {
		report, err := f.conclude(ctx, evidence, state)
		if err != nil || !f.Recheck || f.Pull == nil || !f.Pull.Publish || f.Pull.QueueCommit != "" || n == maxPublications {
			return report, err
		}
		now, err := f.Pull.Target.Read(ctx)
		if err != nil || now.Head != state.Head || reflect.DeepEqual(now.Pull, state.Pull) {
			return report, err
		}
		state, evidence.Pull, evidence.Ledger = now, now.Pull, ledger.Later(f.Evidence.Ledger, now.Ledger)
	}
}

func (f Flow) conclude(ctx context.Context, evidence judge.Evidence, state *publish.State) (*schemas.Report, error) {
	result, err := f.evaluate(ctx, &evidence)
	switch {
	case err != nil:
		return nil, err
	case f.Pull == nil:
		return result.Report, nil
	case !f.Pull.Publish:
		return result.Report, state.Seal.Attach(result.Report, result.Ledger)
	}
	again := func(ctx context.Context, doubts []schemas.Doubt) (*schemas.Report, error) {
		pull := *evidence.Pull
		doubts = slices.DeleteFunc(doubts, func(d schemas.Doubt) bool { return slices.Contains(pull.Doubts, d) })
		if len(doubts) == 0 {
			return result.Report, nil
		}
		pull.Doubts, evidence.Pull = slices.Concat(pull.Doubts, doubts), &pull
		result, err := f.Evaluate(ctx, evidence)
		if err != nil {
			return nil, err
		}
		return result.Report, nil
	}
	return f.Pull.publish(ctx, publish.Judgement{Report: result.Report, Ledger: result.Ledger, Again: again})
}

// Collect returns all that Run would judge. The state is nil without a forge.
func (f Flow) Collect(ctx context.Context) (judge.Evidence, *publish.State, error) {
	evidence, state, err := f.read(ctx)
	if err == nil && f.Gather != nil {
		f.Evidence.Reviews, err = f.Gather(ctx, evidence)
		if evidence.Reviews = f.Evidence.Reviews; err == nil && f.Slow {
			evidence, state, err = f.read(ctx)
		}
	}
	return evidence, state, err
}

func (f Flow) read(ctx context.Context) (evidence judge.Evidence, state *publish.State, err error) {
	if evidence = f.Evidence; f.Pull != nil {
		if state, err = f.Pull.Target.Read(ctx); err != nil {
			return evidence, nil, err
		}
		evidence.Pull, evidence.Closed, evidence.Ledger = state.Pull, state.Closed, ledger.Later(evidence.Ledger, state.Ledger)
	}
	return evidence, state, f.Prepare(ctx, state)
}

// evaluate holds the ledger's lock while it judges, so that a decision made meanwhile is not lost.
func (f Flow) evaluate(ctx context.Context, evidence *judge.Evidence) (result *engine.Result, err error) {
	if f.LedgerFile == "" {
		return f.Evaluate(ctx, *evidence)
	}
	err = ledger.Update(ctx, f.LedgerFile, func(stored *schemas.Ledger) (*schemas.Ledger, error) {
		evidence.Ledger = ledger.Later(stored, evidence.Ledger)
		if result, err = f.Evaluate(ctx, *evidence); err != nil {
			return nil, err
		}
		return result.Ledger, nil
	})
	return result, err
}

// Evaluate judges in this process, and records the case in a file if one is named.
func Evaluate(ctx context.Context, session *judge.Session, evidence judge.Evidence, caseFile string) (*engine.Result, error) {
	if caseFile == "" {
		return session.Evaluate(ctx, evidence)
	}
	session, err := session.TryPolicies(ctx, evidence)
	if err != nil {
		return nil, err
	}
	in := session.Input(evidence)
	recording, err := record.Start(&in, session.Source, session.OrgSource)
	if err != nil {
		return nil, err
	}
	result, err := session.EvaluateInput(ctx, in)
	if err != nil {
		return nil, err
	}
	return result, recording.Save(caseFile, result.Report)
}
