// Package engine judges reviews of a change. It is a pure function: it has no files, network or processes, the
// date is an input, the same input gives the same report, and the order of the reviews does not matter.
//
// A policy that passes its deadline or its memory budget is stopped with an error. The budget is measured as the
// growth of the whole process's live heap.
package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/engine/internal/guard"
	"github.com/reviewctl/reviewctl/engine/internal/report"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/engine/internal/secrets"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// Input is everything that a verdict depends on. Evaluate changes none of it.
type Input struct {
	Policy  *Policy
	Reviews []schemas.Review
	// Change and Tree are nil when there is no change to check locations against.
	Change *schemas.Change
	Tree   schemas.Tree
	// Dir is the folder of the repository that relative paths may start from.
	Dir string
	// PolicyError says why the policy that the change proposes would not load or run.
	PolicyError string
	// BasePolicyError says why the base's policy would not, when Policy stands in for it.
	BasePolicyError string
	Pull            *schemas.Pull
	Ledger          *schemas.Ledger
	// Round is the round's number. With 0, new content starts a new round.
	Round int
	// Now is the date, as YYYY-MM-DD.
	Now string
	// Timeout takes the place of DefaultTimeout. A large input gets more time than either.
	Timeout time.Duration
}

// Result is a verdict and what follows from it.
type Result struct {
	Report *schemas.Report
	// Ledger is the input's ledger with this run in it, or nil if there was none.
	Ledger *schemas.Ledger
	// Recheck holds the ids of earlier blockers that nobody raised again and whose files have changed.
	Recheck []string
}

// Evaluate judges the reviews. An error means that there is no verdict. Cancelling ctx stops the rules.
func Evaluate(ctx context.Context, in Input) (*Result, error) {
	return guard.Run(ctx, in.limits(), in.evaluate)
}

func (in Input) evaluate(ctx context.Context) (*Result, error) {
	p, err := begin(in, false)
	if err != nil {
		return nil, err
	}
	findings, err := p.findings(ctx)
	if err == nil {
		err = p.rules.NoteOverridden(ctx, findings)
	}
	if err != nil {
		return nil, err
	}
	general, err := p.rules.Judge(ctx, findings)
	if err != nil {
		return nil, err
	}

	r := report.Build(p.run, findings, general, p.code)
	r.Notices = slices.Concat(r.Notices, in.Policy.compiled.Notices, p.notices)
	r.Policy, r.Policy.Edited = in.Policy.compiled.Summary, p.run.EditsPolicy
	r.Packs = in.Policy.compiled.Packs
	r.Progress = p.memory.Progress(findings)
	result := &Result{Report: r, Recheck: recheck(findings)}
	if in.Ledger != nil || in.Round != 0 {
		r.Round = p.memory.Round
	} else {
		for i := range r.Findings {
			r.Findings[i].FirstRound = 0
		}
	}
	if in.Ledger != nil {
		if result.Ledger, err = p.memory.Next(r, findings, p.run.Passes); err != nil {
			return nil, err
		}
	}
	mask, err := p.mask(findings)
	if err != nil {
		return nil, err
	}
	return secrets.Apply(mask, result), nil
}

func recheck(findings []*state.Finding) []string {
	var ids []string
	for _, f := range findings {
		undecided := f.Status == schemas.Open || f.Status == schemas.Fixed && len(f.Decisions) == 0
		byModel := slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return !state.Mechanical(s.Kind) })
		if f.Carried && f.Memory.Blocking && f.History.FileChanged && undecided && byModel {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

// PolicyInput returns, as JSON, what the rules of a stage see: "raise", "calibrate" or "gate".
func PolicyInput(ctx context.Context, in Input, stage string) ([]byte, error) {
	return RuleInput(ctx, in, stage, "")
}

// RuleInput is PolicyInput for one rule, which sees only the files that it names.
func RuleInput(ctx context.Context, in Input, stage, rule string) ([]byte, error) {
	at := rules.Stage(stage)
	if at != rules.Raise && at != rules.Calibrate && at != rules.Gate {
		return nil, fmt.Errorf("there is no stage %q; the stages are raise, calibrate and gate", stage)
	}
	return guard.Run(ctx, in.limits(), func(ctx context.Context) ([]byte, error) { return in.policyInput(ctx, at, rule) })
}

func (in Input) policyInput(ctx context.Context, at rules.Stage, rule string) ([]byte, error) {
	p, err := begin(in, true)
	var findings []*state.Finding
	if err == nil && at != rules.Raise {
		findings, err = p.findings(ctx)
	}
	if err == nil {
		err = p.rules.NoteOverridden(ctx, findings)
	}
	if err == nil && at == rules.Gate {
		err = p.rules.Calibrate(ctx, findings)
	}
	if err != nil {
		return nil, err
	}
	input, err := p.rules.Input(at, findings, rule)
	if err != nil {
		return nil, err
	}
	document, err := ast.JSON(input)
	if err != nil {
		return nil, err
	}
	mask, err := p.mask(findings)
	if err != nil {
		return nil, err
	}
	return json.MarshalIndent(secrets.Apply(mask, document), "", "  ")
}

func (in Input) check() error {
	switch _, err := time.Parse(time.DateOnly, in.Now); {
	case err != nil:
		return fmt.Errorf("the date %q is not YYYY-MM-DD", in.Now)
	case in.Policy == nil:
		return errors.New("there is no policy; LoadPolicy with no files gives the built-in one")
	case in.Change != nil && in.Tree == nil:
		return errors.New("a change needs its tree")
	case in.Round < 0:
		return fmt.Errorf("rounds count from 1, so there is no round %d", in.Round)
	case in.Change != nil:
		return checkHunks(in.Change.Files)
	}
	return nil
}

// checkHunks refuses line numbers that no diff gives, which a damaged case or another program may.
func checkHunks(files []schemas.File) error {
	for _, file := range files {
		for _, h := range file.Hunks {
			if min(h.OldStart, h.OldLines, h.NewStart, h.NewLines) < 0 || max(h.OldStart, h.OldLines, h.NewStart, h.NewLines) > schemas.MaxLine {
				return fmt.Errorf("the change is damaged: %q has the hunk -%d,%d +%d,%d, but line numbers run from 0 to %d; read or record the change again",
					file.Path, h.OldStart, h.OldLines, h.NewStart, h.NewLines, schemas.MaxLine)
			}
		}
	}
	return nil
}
