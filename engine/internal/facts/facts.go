// Package facts builds the input of the policy, as schemas/input.cue describes it. Every field always exists.
package facts

import (
	"cmp"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/policy"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// Run is what is known of a run before any rule has spoken.
type Run struct {
	Now                          string
	Round                        int
	Change                       *schemas.Change
	Pull                         *schemas.Pull
	Passes                       []state.Pass
	Reviewers                    []schemas.ReportReviewer
	Uncovered                    []string
	EditsPolicy                  bool
	PolicyError, BasePolicyError string
	// Lines says that some rule may read the added and removed lines, which are costly to convert.
	Lines bool
	// Tree is read only for the rules that name files.
	Tree schemas.Tree
	// Converted may be nil.
	Converted Converted
}

// Converted keeps the changed files, with and without their lines, for all the views of a run.
type Converted map[bool]*ast.Term

// Input builds the input for the rules of one view.
type Input struct {
	config   schemas.Config
	constant ast.Object
	built    map[findingKey]*ast.Term
	pull     *schemas.Pull
}

// constant is the part of the input that stays the same from stage to stage.
type constant struct {
	Now          string               `json:"now"`
	Round        int                  `json:"round"`
	Files        map[string]*readFile `json:"files"`
	Config       config               `json:"config"`
	Pull         pull                 `json:"pull"`
	Reviewers    []reviewer           `json:"reviewers"`
	Reviews      []review             `json:"reviews"`
	TestCoverage testCoverage         `json:"test_coverage"`
}

// New converts what stays the same from stage to stage.
func New(run Run, view *policy.View) (*Input, error) {
	in := &Input{config: view.Config, built: map[findingKey]*ast.Term{}, pull: run.Pull}
	values := map[string]any{}
	for _, rule := range view.Rules {
		values[rule.ID] = rule.Values
	}
	params, err := ast.InterfaceToValue(values)
	if err != nil {
		return nil, fmt.Errorf("converting the rules' parameters: %w", err)
	}
	files, err := readFiles(run, view)
	if err != nil {
		return nil, err
	}
	in.constant, _ = toTerm(constant{
		Now: run.Now, Round: run.Round, Config: newConfig(view.Config), Files: files, Pull: newPull(run.Pull),
		Reviewers: lists.Map(run.Reviewers, in.reviewer), Reviews: lists.Map(run.Passes, newReview), TestCoverage: newTestCoverage(run.Passes),
	}).Value.(ast.Object)
	in.constant.Insert(ast.StringTerm("params"), ast.NewTerm(params))
	in.constant.Insert(ast.StringTerm("change"), convertChange(run, files))
	return in, nil
}

// For returns the input of a stage, with the findings as they stand.
func (in *Input) For(stage rules.Stage, findings []*state.Finding) (ast.Value, error) {
	converted, err := in.findings(findings)
	if err != nil {
		return nil, err
	}
	input := ast.NewObject(ast.Item(ast.StringTerm("stage"), ast.StringTerm(string(stage))), ast.Item(ast.StringTerm("findings"), converted))
	in.constant.Foreach(input.Insert)
	return input, nil
}

func (in *Input) trust(name string) string {
	reviewer, _ := in.config.Reviewer(name)
	return cmp.Or(reviewer.Trust, "normal")
}
