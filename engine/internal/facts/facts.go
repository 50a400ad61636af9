// Package facts builds the input of the policy, as schemas/input.cue describes it. Every field always exists.
package facts

import (
	"cmp"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/engine/internal/policy"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// Run is what is known of a run before any rule has spoken.
type Run struct {
	Now         string
	Round       int
	Change      *schemas.Change
	Pull        *schemas.Pull
	Passes      []state.Pass
	Reviewers   []schemas.ReportReviewer
	Uncovered   []string
	EditsPolicy bool
	PolicyError string
	// Lines says that some rule may read the added and removed lines, which are costly to convert.
	Lines bool
}

// Input builds the input for the rules of one view.
type Input struct {
	terms
	config   schemas.Config
	constant fields

	built     map[findingKey]*ast.Term
	places    map[schemas.Place]*ast.Term
	histories map[state.History]*ast.Term
}

func newInput(config schemas.Config) *Input {
	return &Input{
		terms: terms{}, config: config,
		built: map[findingKey]*ast.Term{}, places: map[schemas.Place]*ast.Term{}, histories: map[state.History]*ast.Term{},
	}
}

// New converts what stays the same from stage to stage.
func New(run Run, view *policy.View) (*Input, error) {
	in := newInput(view.Config)
	values := map[string]any{}
	for _, rule := range view.Rules {
		values[rule.ID] = rule.Values
	}
	params, err := ast.InterfaceToValue(values)
	if err != nil {
		return nil, fmt.Errorf("converting the rules' parameters: %w", err)
	}
	in.constant = fields{
		"now", text(run.Now),
		"round", count(run.Round),
		"params", ast.NewTerm(params),
		"config", in.settings(),
		"change", in.change(run),
		"pull", in.pull(run.Pull),
		"reviewers", list(run.Reviewers, in.reviewer),
		"reviews", list(run.Passes, in.review),
	}
	return in, nil
}

// For returns the input of a stage, with the findings as they stand.
func (in *Input) For(stage rules.Stage, findings []*state.Finding) ast.Value {
	return in.object(append(fields{"stage", word(in.terms, stage), "findings", in.findings(findings)}, in.constant...)).Value
}

func (in *Input) trust(name string) *ast.Term {
	reviewer, _ := in.config.Reviewer(name)
	return in.word(cmp.Or(reviewer.Trust, "normal"))
}

func (in *Input) reviewer(r schemas.ReportReviewer) *ast.Term {
	return in.object(fields{
		"name", text(r.Name), "kind", word(in.terms, r.Kind), "trust", in.trust(r.Name), "status", word(in.terms, r.Status),
	})
}

func (in *Input) review(pass state.Pass) *ast.Term {
	problem, lost := "", 0
	for _, p := range pass.Problems {
		if problem == "" || p.LostFinding && lost == 0 {
			problem = p.String()
		}
		if p.LostFinding {
			lost++
		}
	}
	return in.object(fields{
		"reviewer", text(pass.Reviewer.Name),
		"kind", word(in.terms, pass.Reviewer.Kind),
		"status", word(in.terms, pass.Status),
		"purpose", in.word(cmp.Or(pass.Purpose, "review")),
		"problem", text(problem),
		"lost_findings", count(lost),
		"earlier", flag(pass.Earlier),
	})
}

func (in *Input) settings() *ast.Term {
	quorum := in.config.Quorum
	return in.object(fields{
		"quorum", in.object(fields{
			"all", flag(quorum.Min == nil), "min", count(*cmp.Or(quorum.Min, new(1))), "required", list(quorum.Required, text),
		}),
		"reviewers", list(in.config.Reviewers, func(r schemas.ReviewerConfig) *ast.Term {
			return in.object(fields{"name", text(r.Name), "levels", in.severities(r.Levels), "rules", in.severities(r.Rules)})
		}),
		"waivers", list(in.config.Waivers, func(w schemas.Waiver) *ast.Term {
			return in.object(fields{
				"finding", text(w.Finding), "rule", text(w.Rule), "path", text(w.Path),
				"reason", text(w.Reason), "owner", text(w.Owner), "expires", text(w.Expires),
			})
		}),
		"conventions", list(in.config.Conventions, func(c schemas.Convention) *ast.Term {
			return in.object(fields{
				"id", text(c.ID), "message", text(c.Message), "severity", word(in.terms, cmp.Or(c.Severity, schemas.Important)),
				"paths", list(c.Paths, text), "except", list(c.Except, text),
				"forbid", text(c.Forbid), "require", list(c.Require, text), "subject", text(c.Subject),
			})
		}),
	})
}

func (in *Input) severities(byName map[string]schemas.Severity) *ast.Term {
	var pairs fields
	for name, severity := range byName {
		pairs = append(pairs, name, word(in.terms, severity))
	}
	return in.object(pairs)
}
