// Package policy joins the built-in, the repository's and the organisation's rules with their settings.
package policy

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/schemas"
)

// Source is the files of a policy folder, by their path inside it.
type Source struct {
	// Dir is how messages and trails name the folder, such as ".reviewctl".
	Dir string
	// Origin says in words where it was read from.
	Origin string
	Files  map[string][]byte
	// Revision may be empty.
	Revision string
}

// Policy is everything that decides, compiled.
type Policy struct {
	// Config is the repository's, as written.
	Config schemas.Config
	// Repo holds the built-in and the repository's rules, with the repository's settings.
	Repo *View
	// Org holds the built-in and the organisation's rules, with the organisation's settings. It may be nil.
	Org *View

	Summary schemas.PolicySummary
	Packs   []schemas.PackSummary
	Notices []schemas.Notice

	catalogue map[string]entry
	builtIn   *builtIns
	repo, org *folder
}

// The origins of a rule.
const (
	BuiltIn      = "built-in"
	Repository   = "repository"
	Organisation = "organisation"
)

// entry is a rule with the folder that it comes from.
type entry struct {
	rule   *rules.Rule
	folder *folder
	origin string
	// namesake is the built-in rule that has the same id and runs too, or nil.
	namesake *entry
}

// Load checks and compiles a policy. org may be nil.
func Load(repoSource Source, orgSource *Source) (*Policy, error) {
	org := &folder{bundle: &rules.Bundle{}}
	repo, err := readFolder(repoSource.Dir, repoSource.Files)
	if err == nil && orgSource != nil {
		org, err = readOrg(*orgSource)
	}
	if err != nil {
		return nil, err
	}

	ours, err := builtIn()
	if err != nil {
		return nil, err
	}

	catalogue := map[string]entry{}
	problems := slices.Concat(register(catalogue, &ours.folder, BuiltIn, nil), register(catalogue, org, Organisation, nil), org.check(catalogue, org))
	problems = slices.Concat(problems, register(catalogue, repo, Repository, org.namedRules()), repo.check(catalogue, org), unknownParameters(catalogue))
	if len(problems) > 0 {
		return nil, problems
	}

	p := &Policy{
		Config: repo.config, catalogue: catalogue, builtIn: ours, repo: repo, org: org,
		Summary: schemas.PolicySummary{Source: cmp.Or(repoSource.Origin, BuiltIn), Revision: repoSource.Revision, Digest: repo.digest, OrgDigest: org.digest},
		Packs:   slices.Concat(repo.packs, org.packs),
		Notices: slices.Concat(repo.notices, org.notices, sharedIDs(catalogue)),
	}
	p = p.Under(nil)
	if orgSource != nil {
		p.Summary.OrgRevision, p.Notices = orgSource.Revision, append(p.Notices, p.Org.ignored(repo.config)...)
	}
	if repoSource.Origin != "" && repo.empty() && repoSource.Files["context.md"] == nil {
		p.Notices = append(p.Notices, schemas.Notice{Rule: "policy", Prominent: true,
			Reason: "the policy folder " + repoSource.Dir + " holds no rule and no config.yaml, so it adds nothing to the built-in rules"})
	}
	for _, view := range p.Views() {
		p.Notices = append(p.Notices, view.unsetParameters()...)
	}
	return p, nil
}

func readOrg(source Source) (*folder, error) {
	org, err := readFolder(source.Dir, source.Files)
	if err == nil && org.empty() {
		return nil, errors.New("the organisation's policy " + source.Dir + " holds no rule and no config.yaml")
	}
	return org, err
}

func unknownParameters(catalogue map[string]entry) schemas.Problems {
	var problems schemas.Problems
	for _, id := range slices.Sorted(maps.Keys(catalogue)) {
		if catalogue[id].origin == BuiltIn {
			continue
		}
		for _, use := range catalogue[id].rule.ParameterUses() {
			if message := unknownParameter(use, catalogue); message != "" {
				problems = append(problems, schemas.Problem{File: use.File, Line: use.Line, Field: "input.params", Message: message})
			}
		}
	}
	return problems
}

func unknownParameter(use rules.ParameterUse, catalogue map[string]entry) string {
	owner, ok := catalogue[use.Rule]
	if !ok {
		return unknownRule(use.Rule, catalogue)
	}
	declared := slices.Sorted(maps.Keys(owner.rule.Parameters))
	if use.Name == "" || slices.Contains(declared, use.Name) || len(declared) == 0 && owner.origin != BuiltIn {
		return ""
	}
	return fmt.Sprintf("the rule %s declares no parameter %q%s", use.Rule, use.Name, hint(use.Name, declared))
}

// Views returns the repository's view, and the organisation's if there is one.
func (p *Policy) Views() []*View {
	if p.Org == nil {
		return []*View{p.Repo}
	}
	return []*View{p.Repo, p.Org}
}
