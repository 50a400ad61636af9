// Package record saves everything that a verdict depends on, so that it can be judged again with no repository.
package record

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/build"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxCaseBytes = 2 * schemas.MaxBytes

// Case is one recorded evaluation.
type Case struct {
	Schema          string               `json:"schema"`
	Version         string               `json:"version,omitempty"`
	Now             string               `json:"now"`
	Round           int                  `json:"round,omitempty"`
	Dir             string               `json:"dir,omitempty"`
	Reviews         []schemas.Review     `json:"reviews"`
	Change          *schemas.Change      `json:"change,omitempty"`
	Tree            *snapshot            `json:"tree,omitempty"`
	Pull            *schemas.Pull        `json:"pull,omitempty"`
	Ledger          *schemas.Ledger      `json:"ledger,omitempty"`
	Policy          engine.PolicySource  `json:"policy"`
	OrgPolicy       *engine.PolicySource `json:"org_policy,omitempty"`
	PolicyError     string               `json:"policy_error,omitempty"`
	BasePolicyError string               `json:"base_policy_error,omitempty"`
	Report          *schemas.Report      `json:"report"`
}

// Start begins a case, and points in.Tree at a recorder. Evaluate in, then call Save.
func Start(in *engine.Input, policy engine.PolicySource, org *engine.PolicySource) (*Case, error) {
	c := &Case{
		Schema: schemas.CaseV1, Version: build.Version(), Now: in.Now, Round: in.Round, Dir: in.Dir, Reviews: in.Reviews, Change: in.Change,
		Pull: in.Pull, Ledger: in.Ledger, Policy: policy, OrgPolicy: org, PolicyError: in.PolicyError, BasePolicyError: in.BasePolicyError,
	}
	if in.Change == nil {
		return c, nil
	}
	var err error
	c.Tree, err = newSnapshot(in.Tree, in.Change)
	in.Tree = c.Tree
	return c, err
}

// Save writes the case with the report that it led to.
func (c *Case) Save(path string, report *schemas.Report) error {
	c.Report = report
	data, err := json.Marshal(c)
	if err == nil && len(data) > maxCaseBytes {
		err = fmt.Errorf("it is larger than the limit of %d MiB", maxCaseBytes>>20)
	}
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err == nil {
		err = os.WriteFile(path, append(data, '\n'), 0o666)
	}
	if err != nil {
		return fmt.Errorf("recording the case: %w", err)
	}
	return nil
}

// Read reads a case.
func Read(path string) (*Case, error) {
	data, err := text.ReadDocument(path, maxCaseBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return Decode(path, data)
}

// Decode reads the text of a case. The file names it in messages.
func Decode(file string, data []byte) (*Case, error) {
	c := &Case{}
	if err := schemas.Decode("case", file, data, c); err != nil {
		return nil, err
	}
	if c.Change != nil && c.Tree == nil {
		return nil, schemas.Problems{{File: file, Field: "tree", Message: "missing; a case with a change has one"}}
	}
	return c, nil
}

// Input returns the recorded input, to be judged by a policy.
func (c *Case) Input(policy *engine.Policy) engine.Input {
	in := engine.Input{
		Policy: policy, PolicyError: c.PolicyError, BasePolicyError: c.BasePolicyError, Now: c.Now, Round: c.Round, Dir: c.Dir,
		Reviews: c.Reviews, Change: c.Change, Pull: c.Pull, Ledger: c.Ledger,
	}
	if c.Tree != nil {
		in.Tree = c.Tree
	}
	return in
}
