package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// loadProposedPolicy loads the policy that the change would leave behind.
func (s *Session) loadProposedPolicy(ctx context.Context) error {
	if !engine.EditsPolicy(s.Change) {
		return nil
	}
	source := engine.PolicySource{Dir: engine.PolicyDir}
	var err error
	if s.Repo != nil {
		source, err = s.policyAt(ctx, s.Change.Result())
	} else {
		source.Files, err = policydir.FromTree(s.Tree, engine.PolicyDir)
	}
	if err == nil {
		s.proposed, err = LoadPolicy(ctx, source, s.OrgSource, s.options)
	}
	if err == nil {
		err = checkReviewers(source, s.proposed.Config().Reviewers)
	}
	return s.noteProposedFault(err)
}

func (s *Session) noteProposedFault(err error) error {
	// The policy is still at work then, and would eat the time and memory of the rules that judge.
	if errors.Is(err, engine.ErrStillRunning) {
		return fmt.Errorf("the policy in this change does not load: %w", err)
	}
	if err != nil {
		s.proposed, s.policyError = nil, err.Error()
	}
	return nil
}

// TryPolicies runs the old and the new policy on a change that edits it, and returns a copy of the session that
// knows how they fared. Without this, a rule that fails would merge, and then keep its own revert from a verdict.
func (s *Session) TryPolicies(ctx context.Context, evidence Evidence) (*Session, error) {
	tried := new(*s)
	run := func(policy *engine.Policy) error {
		in := s.Input(evidence)
		in.Policy = policy
		_, err := s.EvaluateInput(ctx, in)
		return err
	}
	if s.mayRepairBase() {
		if err := tried.standInForBase(ctx, run(s.policy)); err != nil {
			return nil, err
		}
	}
	if s.proposed == nil {
		return tried, nil
	}
	return tried, tried.noteProposedFault(run(s.proposed))
}

// mayRepairBase reports whether the base's policy judges a change that touches nothing but the policy.
func (s *Session) mayRepairBase() bool {
	outside := func(name string) bool { return name != "" && !strings.HasPrefix(name+"/", engine.PolicyDir+"/") }
	return s.Repo != nil && s.options.Policy == "" && s.basePolicyError == "" && engine.EditsPolicy(s.Change) &&
		!slices.ContainsFunc(s.Change.Files, func(f schemas.File) bool { return outside(f.Path) || outside(f.OldPath) })
}

// standInForBase leaves the repository's rules out after a fault, if the change may be the repair.
func (s *Session) standInForBase(ctx context.Context, fault error) error {
	if fault == nil || !s.mayRepairBase() {
		return fault
	}
	source := withoutRules(s.Source, s.policy)
	policy, err := LoadPolicy(ctx, source, s.OrgSource, s.options)
	if err != nil {
		source.Files = nil
		policy, err = LoadPolicy(ctx, source, s.OrgSource, s.options)
	}
	if err != nil {
		return fault
	}
	s.Source, s.policy, s.Config, s.basePolicyError = source, policy, policy.Config(), fault.Error()
	s.Bots, err = botsOf(policy, source, s.OrgSource)
	return err
}

// withoutRules keeps the reviewers with their prompts and sandbox, and the quorum, so that the repair is reviewed as
// any change is. The policy is nil if it did not load, and what its packs set up is then unknown.
func withoutRules(source engine.PolicySource, policy *engine.Policy) engine.PolicySource {
	files := map[string][]byte{}
	maps.Copy(files, source.Files)
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		return slices.Contains([]string{".rego", ".json", ".yaml", ".yml", ".lock"}, path.Ext(name))
	})
	var config schemas.Config
	if name := configName(source); policy != nil {
		config = policy.Config()
	} else if name != "" && schemas.Decode("config", name, source.Files[name], &config) != nil {
		// Nobody knows which reviewers to run, so the maintainer's approval that a repair needs must do.
		config = schemas.Config{Quorum: schemas.Quorum{Min: new(0)}}
	}
	kept := engine.PolicySource{Dir: source.Dir, Files: files}
	keepRunnable(&kept, &config)
	kept.Files["config.json"], _ = json.Marshal(schemas.Config{Quorum: config.Quorum, Reviewers: config.Reviewers, PanelConfig: config.PanelConfig})
	return kept
}
