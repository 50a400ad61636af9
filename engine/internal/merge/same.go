package merge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// sameAs is an examiner's word that two findings are one issue.
type sameAs struct{ examiner, finding, other string }

// joins returns the same_as of the examinations that are complete, current and of normal trust.
func joins(passes []state.Pass) []sameAs {
	var all []sameAs
	for _, pass := range passes {
		for _, a := range pass.Assessments {
			if a.SameAs != "" && pass.Status == schemas.Complete && !pass.Distrusted {
				all = append(all, sameAs{pass.Reviewer.Name, strings.ToLower(a.Finding), strings.ToLower(a.SameAs)})
			}
		}
	}
	return all
}

// HasJoins reports whether an examiner says that two findings are one.
func HasJoins(passes []state.Pass) bool { return len(joins(passes)) > 0 }

// Join merges the issues that an examiner calls the same. findings are the issues' own, in order and with their
// ids. held gives the fingerprints that an id stood for in an earlier run of this round, which may have joined them.
func (issues Issues) Join(findings []*state.Finding, passes []state.Pass, held func(id string) []string) Issues {
	named, issues := names(findings), slices.Clone(issues)
	fingerprints := func(name string) []string {
		if f := named[name]; f != nil && !f.Carried {
			return append(held(name), f.Sources[0].Fingerprint)
		}
		return held(name)
	}
	for _, join := range joins(passes) {
		wanted := slices.Concat(fingerprints(join.finding), fingerprints(join.other))
		issues = issues.join(wanted, fmt.Sprintf("%s examined both, and found them to be one issue", join.examiner))
	}
	return issues
}

// join leaves apart stale reviews, what a rule raised, and two tools' results, whose messages must each be seen.
func (issues Issues) join(fingerprints []string, why string) Issues {
	into := -1
	byTool := func(c *claim) bool { return c.Kind == schemas.KindTool }
	for i, claims := range issues {
		wanted := slices.ContainsFunc(claims, func(c *claim) bool { return slices.Contains(fingerprints, c.Fingerprint) })
		switch {
		case !wanted || slices.ContainsFunc(claims, func(c *claim) bool { return c.Stale || c.Kind == schemas.KindPolicy }):
		case into < 0:
			into = i
		case !slices.ContainsFunc(claims, byTool) || !slices.ContainsFunc(issues[into], byTool):
			claims[0].Joined = why
			issues[into], issues[i] = slices.Concat(issues[into], claims), nil
		}
	}
	return slices.DeleteFunc(issues, func(claims []*claim) bool { return claims == nil })
}

// Formerly maps the ids that findings had while they were apart to the findings that hold them now.
func Formerly(apart, joined []*state.Finding) map[string]*state.Finding {
	holders, formerly := map[string]*state.Finding{}, map[string]*state.Finding{}
	for _, f := range joined {
		for _, source := range f.Sources {
			holders[source.Fingerprint] = cmp.Or(holders[source.Fingerprint], f)
		}
	}
	for _, f := range apart {
		formerly[f.ID] = holders[f.Sources[0].Fingerprint]
	}
	return formerly
}
