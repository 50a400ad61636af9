// Package decide asks the rules, stage by stage, and applies what they say. It makes no decision of its own.
package decide

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/engine/internal/facts"
	"github.com/reviewctl/reviewctl/engine/internal/parallel"
	"github.com/reviewctl/reviewctl/engine/internal/policy"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// Rules holds the rules that judge one run.
type Rules struct {
	// all is the repository's view plus the organisation's own rules. org is the organisation's whole view.
	all, org []boundRule
	repo     *facts.Input
}

// boundRule is a rule with the input of its view.
type boundRule struct {
	rule  *policy.Rule
	input *facts.Input
	// day, if set, leaves out what is only advice then.
	day string
}

// New prepares the rules that are switched on.
func New(p *policy.Policy, run facts.Run) (*Rules, error) {
	r := &Rules{}
	for _, view := range p.Views() {
		running := slices.DeleteFunc(slices.Clone(view.Rules), func(rule *policy.Rule) bool { return !rule.Runs() })
		run := run
		run.Lines = run.Lines || slices.ContainsFunc(running, (*policy.Rule).MayReadLines)
		input, err := facts.New(run, view)
		if err != nil {
			return nil, err
		}
		r.repo = cmp.Or(r.repo, input)
		for _, rule := range running {
			if view == p.Org {
				r.org = append(r.org, boundRule{rule: rule, input: input})
			}
			if view == p.Repo || rule.Org {
				r.all = append(r.all, boundRule{rule: rule, input: input})
			}
		}
	}
	return r, nil
}

// Input returns what a rule sees in a stage. With no rule of that id running, it is all that the repository's may see.
func (r *Rules) Input(stage rules.Stage, findings []*state.Finding, id string) (ast.Value, error) {
	i := slices.IndexFunc(r.all, func(b boundRule) bool { return b.rule.ID == id })
	if i < 0 {
		return r.repo.For(stage, findings)
	}
	input, err := r.all[i].input.For(stage, findings)
	if err != nil {
		return nil, err
	}
	return r.all[i].rule.OwnInput(input), nil
}

// Raise returns the findings that the rules raise.
func (r *Rules) Raise(ctx context.Context) ([]rules.Outcome, error) {
	said, err := ask(ctx, r.all, rules.Raise, nil)
	if err != nil || r.org == nil {
		return said, err
	}
	// A built-in rule that both parties set up raises its findings twice. The organisation's copy stays, and is
	// advisory only as long as both are.
	byOrg := map[string][]*rules.Outcome{}
	key := func(o rules.Outcome) string { return fmt.Sprint(o.Rule, o.Raised.Title, o.Raised.Locations) }
	for i, o := range said {
		if o.Org {
			byOrg[key(o)] = append(byOrg[key(o)], &said[i])
		}
	}
	for i, o := range said {
		for _, twin := range byOrg[key(o)] {
			if !o.Org && reflect.DeepEqual(twin.Raised, o.Raised) {
				twin.AdvisoryUntil, said[i].Raised = min(twin.AdvisoryUntil, o.AdvisoryUntil), nil
			}
		}
	}
	return slices.DeleteFunc(said, func(o rules.Outcome) bool { return o.Raised == nil }), nil
}

// Calibrate sets each finding's severity and status.
func (r *Rules) Calibrate(ctx context.Context, findings []*state.Finding) error {
	_, err := apply(ctx, r.all, rules.Calibrate, findings, calibrate)
	return err
}

// Judge calibrates and gates the findings, and returns what the gate said about the change as a whole.
// The organisation's view also judges alone, so that no rule or setting of the repository can undo its blocks.
func (r *Rules) Judge(ctx context.Context, findings []*state.Finding) ([]rules.Outcome, error) {
	var copies []*state.Finding
	if r.org != nil {
		copies = clone(findings)
	}
	general, err := judge(ctx, r.all, findings)
	if err != nil || r.org == nil {
		return general, err
	}
	byOrg, err := judge(ctx, r.org, copies)
	if err != nil {
		return nil, err
	}
	for i, org := range copies {
		if f := findings[i]; org.Org && org.Blocking && (!f.Blocking || f.Severity.Rank() < org.Severity.Rank()) {
			hold(f, org)
		}
	}
	return append(general, slices.DeleteFunc(byOrg, func(o rules.Outcome) bool { return !o.Org })...), nil
}

func judge(ctx context.Context, bound []boundRule, findings []*state.Finding) ([]rules.Outcome, error) {
	if _, err := apply(ctx, bound, rules.Calibrate, findings, calibrate); err != nil {
		return nil, err
	}
	return apply(ctx, bound, rules.Gate, findings, gate)
}

// apply runs a stage, hands each finding what was said about it, and returns the rest.
func apply(ctx context.Context, bound []boundRule, stage rules.Stage, findings []*state.Finding, effect func(*state.Finding, []rules.Outcome)) ([]rules.Outcome, error) {
	said, err := ask(ctx, bound, stage, findings)
	if err != nil {
		return nil, err
	}
	about := make(map[string][]rules.Outcome, len(findings)+1)
	about[""] = nil
	for _, f := range findings {
		about[f.ID] = nil
	}
	for _, o := range said {
		if _, known := about[o.Finding]; !known {
			return nil, schemas.Problems{{File: o.File, Line: o.Line, Message: fmt.Sprintf(
				`the rule %s gave a malformed element of %s: "finding" is %.80q, which is not the id of one of input.findings`, o.Rule, o.Effect, o.Finding)}}
		}
		about[o.Finding] = append(about[o.Finding], o)
	}
	for _, f := range findings {
		effect(f, about[f.ID])
	}
	return about[""], nil
}

func ask(ctx context.Context, bound []boundRule, stage rules.Stage, findings []*state.Finding) ([]rules.Outcome, error) {
	bound = slices.DeleteFunc(slices.Clone(bound), func(b boundRule) bool { return !b.rule.ActsIn(stage) })
	inputs := map[*facts.Input]ast.Value{}
	for _, b := range bound {
		if inputs[b.input] == nil {
			var err error
			if inputs[b.input], err = b.input.For(stage, findings); err != nil {
				return nil, err
			}
		}
	}
	said := make([][]rules.Outcome, len(bound))
	err := parallel.Each(len(bound), func(i int) (err error) {
		said[i], err = bound[i].rule.Run(ctx, stage, inputs[bound[i].input])
		said[i] = slices.DeleteFunc(said[i], bound[i].onlyAdvises)
		return err
	})
	return slices.Concat(said...), err
}
