package policy

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reviewctl/reviewctl/schemas"
)

// Overrides lists the organisation's overrides, and then the repository's.
func (p *Policy) Overrides() []schemas.Override {
	return slices.Concat(p.org.config.Overrides, p.repo.config.Overrides)
}

// Under returns the policy with some of its Overrides applied, by their index.
func (p *Policy) Under(active []int) *Policy {
	org, repo := p.org.config, p.repo.config
	for i, override := range p.Overrides() {
		switch {
		case !slices.Contains(active, i):
		case i < len(p.org.config.Overrides):
			org = overridden(org, override)
		default:
			repo = overridden(repo, override)
		}
	}
	under := *p
	under.Repo = p.newView(Repository, p.builtIn.preset(cmp.Or(repo.Preset, org.Preset)), org, withDefaults(repo, org))
	under.Repo.inheritAdvisory(org.Advisory, !p.repo.empty())
	if !p.org.empty() {
		under.Org = p.newView(Organisation, p.builtIn.preset(org.Preset), org)
	}
	return &under
}

func overridden(c schemas.Config, o schemas.Override) schemas.Config {
	settings := map[string]map[string]any{}
	for _, layer := range []map[string]map[string]any{c.Rules, o.Rules} {
		for id, values := range layer {
			if settings[id] == nil {
				settings[id] = map[string]any{}
			}
			maps.Copy(settings[id], values)
		}
	}
	c.Rules, c.Preset, c.Advisory = settings, cmp.Or(o.Preset, c.Preset), slices.Concat(c.Advisory, o.Advisory)
	c.Quorum.Min = cmp.Or(o.Quorum.Min, c.Quorum.Min)
	if o.Quorum.Required != nil {
		c.Quorum.Required = o.Quorum.Required
	}
	return c
}

func variesByBranch(c schemas.Config) bool {
	return slices.ContainsFunc(c.Overrides, func(o schemas.Override) bool { return len(o.Branches) > 0 })
}
