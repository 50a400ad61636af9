package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/engine/internal/guard"
	"github.com/reviewctl/reviewctl/engine/internal/policy"
	"github.com/reviewctl/reviewctl/schemas"
)

// PolicyDir is the folder, at the root of a repository, that holds its policy.
const PolicyDir = ".reviewctl"

// PolicySource is the content of a policy folder.
type PolicySource struct {
	// Dir is how messages and trails name the folder.
	Dir string `json:"dir"`
	// Origin says in words where it was read from. The report repeats it.
	Origin string `json:"origin"`
	// Files holds UTF-8 text, by path inside the folder.
	Files map[string][]byte `json:"files"`
	// Revision is that of a bundle, or the commit of a git URL. It may be empty. The report repeats it.
	Revision string `json:"revision,omitempty"`
}

// Policy is the built-in, the repository's and the organisation's rules, checked and compiled.
// It is safe for concurrent use.
type Policy struct {
	compiled *policy.Policy
}

// LoadPolicy checks and compiles a policy. repo may be empty and org nil. Each fault has its file and line.
func LoadPolicy(repo PolicySource, org *PolicySource) (*Policy, error) {
	return LoadPolicyWithin(context.Background(), DefaultTimeout, repo, org)
}

// LoadPolicyWithin is LoadPolicy with another timeout, or DefaultTimeout for 0. Forty lines of Rego can keep OPA's
// compiler busy for years.
func LoadPolicyWithin(ctx context.Context, timeout time.Duration, repo PolicySource, org *PolicySource) (*Policy, error) {
	limits := guard.Limits{Time: cmp.Or(timeout, DefaultTimeout), Memory: loadMemory}
	return guard.Run(ctx, limits, func(context.Context) (*Policy, error) {
		compiled, err := policy.Load(policy.Source(repo), (*policy.Source)(org))
		if err != nil {
			return nil, err
		}
		return &Policy{compiled: compiled}, nil
	})
}

// Config returns the repository's config.
func (p *Policy) Config() schemas.Config { return p.compiled.Config }

// OrgConfig returns the organisation's config, which is empty without one.
func (p *Policy) OrgConfig() schemas.Config {
	if p.compiled.Org == nil {
		return schemas.Config{}
	}
	return p.compiled.Org.Config
}

// Warnings returns what is doubtful in the policy but does not keep it from loading.
func (p *Policy) Warnings() []schemas.Notice { return p.compiled.Notices }

// Rule describes one rule and its settings.
type Rule struct {
	ID string `json:"id"`
	// Origin is built-in, repository or organisation.
	Origin      string               `json:"origin"`
	Enabled     bool                 `json:"enabled"`
	Description string               `json:"description"`
	File        string               `json:"file"`
	Sets        []string             `json:"sets"`
	Parameters  map[string]Parameter `json:"parameters"`
	// Fires and DoesNotFire are examples in words, from custom.example in its METADATA.
	Fires       string `json:"fires,omitempty"`
	DoesNotFire string `json:"does_not_fire,omitempty"`
}

// Parameter is a rule's setting, with the value in use.
type Parameter struct {
	Value       any    `json:"value"`
	Description string `json:"description"`
}

// Rules lists every rule by id. One that the organisation sets up is listed with its settings too.
func (p *Policy) Rules() []Rule {
	var listed []Rule
	for _, view := range p.compiled.Views() {
		for _, rule := range view.Rules {
			if !rule.Namesake && (view == p.compiled.Repo || rule.Org) {
				listed = append(listed, describe(rule))
			}
		}
	}
	slices.SortStableFunc(listed, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
	return listed
}

func describe(rule *policy.Rule) Rule {
	described := Rule{
		ID: rule.ID, Origin: rule.Origin, Enabled: rule.Enabled, Description: rule.Description,
		File: rule.File, Sets: rule.Sets(), Parameters: map[string]Parameter{}, Fires: rule.Fires, DoesNotFire: rule.DoesNotFire,
	}
	if rule.Org {
		described.Origin = policy.Organisation
	}
	for name, declared := range rule.Parameters {
		described.Parameters[name] = Parameter{Description: strings.TrimSpace(declared.Description)}
	}
	for name, value := range rule.Values {
		described.Parameters[name] = Parameter{Value: value, Description: described.Parameters[name].Description}
	}
	return described
}

// EditsPolicy reports whether a change touches PolicyDir.
func EditsPolicy(change *schemas.Change) bool {
	inside := func(path string) bool { return path == PolicyDir || strings.HasPrefix(path, PolicyDir+"/") }
	return change != nil && slices.ContainsFunc(change.Files, func(file schemas.File) bool {
		return inside(file.Path) || file.Status == schemas.FileRenamed && inside(file.OldPath)
	})
}
