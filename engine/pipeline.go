package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/facts"
	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/intake"
	"github.com/reviewctl/reviewctl/engine/internal/merge"
	"github.com/reviewctl/reviewctl/engine/internal/recall"
	"github.com/reviewctl/reviewctl/engine/internal/rollout"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// pipeline is one run through the stages.
type pipeline struct {
	run     facts.Run
	code    *ground.Code
	memory  *recall.Memory
	rules   *rollout.Rules
	notices []schemas.Notice
}

// begin validates the reviews and prepares the rules. allLines converts the change's lines even if no rule reads them.
func begin(in Input, allLines bool) (*pipeline, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	code, err := ground.New(in.Change, in.Tree, in.Dir)
	if err != nil {
		return nil, err
	}
	target := recall.Target{Branch: facts.Run{Change: in.Change, Pull: in.Pull}.Target(), Policy: in.Policy.compiled.Summary.Digest}
	memory, err := recall.Open(in.Ledger, in.Round, in.Change, target, code)
	if err != nil {
		return nil, err
	}
	var configs []schemas.Config
	for _, view := range in.Policy.compiled.Views() {
		configs = append(configs, view.Config)
	}
	passes, err := intake.Passes(in.Reviews, memory.Stored(), in.Change, code, configs)
	if err != nil {
		return nil, err
	}
	intake.CheckIncrements(passes, memory.Round)
	intake.CheckBots(passes, memory.SeenElsewhere)
	run := facts.Run{
		Now: in.Now, Round: memory.Round, Change: in.Change, Pull: intake.Pull(in.Pull), Lines: allLines,
		EditsPolicy: EditsPolicy(in.Change), PolicyError: in.PolicyError, BasePolicyError: in.BasePolicyError, Passes: passes,
	}
	run.Tree = in.Tree
	run.Reviewers, run.Uncovered = intake.Reviewers(run.Passes, in.Change, code)
	enabled, err := rollout.New(in.Policy.compiled, run)
	p := &pipeline{run: run, code: code, memory: memory, rules: enabled}
	for _, config := range configs {
		p.notices = append(p.notices, intake.Misnamed(passes, config)...)
	}
	return p, err
}

// findings runs raise, ground, merge and recall, and leaves the findings ready for calibration.
func (p *pipeline) findings(ctx context.Context) ([]*state.Finding, error) {
	raised, err := p.rules.Raise(ctx)
	if err == nil {
		err = intake.CheckCount(p.run.Passes, len(raised))
	}
	if err != nil {
		return nil, err
	}
	past := merge.Past{Today: p.run.Now, Head: cmp.Or(p.run.Change, &schemas.Change{}).Head, Anchors: p.memory.PostedAnchors()}
	issues, err := merge.Group(p.run.Passes, raised, p.code, past)
	if err != nil {
		return nil, err
	}
	// An examiner names findings by the ids that they have while they are apart.
	var apart []*state.Finding
	if merge.HasJoins(p.run.Passes) {
		if apart, _, err = p.memory.Copy().Recall(issues.Findings(), p.run.Pull); err != nil {
			return nil, err
		}
		issues = issues.Join(apart, p.run.Passes, p.memory.Held)
	}
	pull, unnamed, err := p.memory.NameThreads(issues.Findings, p.run.Pull)
	if err != nil {
		return nil, err
	}
	findings, unknown, err := p.memory.Recall(issues.Findings(), pull)
	if err != nil {
		return nil, err
	}
	unplaced, err := merge.Assess(findings, merge.Formerly(apart, findings), p.run.Passes, p.code)
	p.notices = slices.Concat(p.notices, unnamed, unknown, unplaced)
	return findings, err
}
