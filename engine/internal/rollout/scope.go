// Package rollout applies a config's overrides and advisory entries, by asking the rules once for each of their settings.
package rollout

import (
	"context"
	"fmt"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/decide"
	"github.com/reviewctl/reviewctl/engine/internal/facts"
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/policy"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/glob"
)

// Rules judges one run. What it does not define itself is answered by the scope of the first changed file.
type Rules struct {
	*decide.Rules

	policy    *policy.Policy
	overrides []schemas.Override
	run       facts.Run
	scopes    map[string]*scope
	// touched are the scopes of the changed files.
	touched []*scope
	// raisedUntil is as in scope, for the findings of all scopes.
	raisedUntil lastDays
}

// scope is the paths to which the same overrides apply, with their rules.
type scope struct {
	rules *decide.Rules
	// advisory holds the ids of the rules that are advisory today, and lastDays the days on which that ends.
	advisory map[string]bool
	lastDays []string
	// raisedUntil says through which day the findings that a rule raised here are only advice.
	raisedUntil lastDays
}

// lastDays holds a day, or "" for none, by a rule's id.
type lastDays map[string]string

func (l lastDays) lower(id, day string) {
	if known, ok := l[id]; !ok || day < known {
		l[id] = day
	}
}

// New prepares the rules for the paths that the change touches.
func New(p *policy.Policy, run facts.Run) (*Rules, error) {
	run.Converted = facts.Converted{}
	r := &Rules{policy: p, overrides: p.Overrides(), run: run, scopes: map[string]*scope{}, raisedUntil: lastDays{}}
	paths := []string{""}
	if run.Change != nil && len(run.Change.Files) > 0 && len(r.overrides) > 0 {
		paths = nil
		for _, file := range run.Change.Files {
			if paths = append(paths, file.Path); file.Status == schemas.FileRenamed {
				paths = append(paths, file.OldPath)
			}
		}
	}
	var err error
	if r.touched, err = r.scopesOf(paths); err != nil {
		return nil, err
	}
	r.Rules = r.touched[0].rules
	return r, nil
}

func (r *Rules) scopesOf(paths []string) (scopes []*scope, err error) {
	for _, path := range paths {
		var active []int
		for i, override := range r.overrides {
			if r.applies(override, path) {
				active = append(active, i)
			}
		}
		key := fmt.Sprint(active)
		if r.scopes[key] == nil {
			if r.scopes[key], err = r.newScope(r.policy.Under(active)); err != nil {
				return nil, err
			}
		}
		if !slices.Contains(scopes, r.scopes[key]) {
			scopes = append(scopes, r.scopes[key])
		}
	}
	return scopes, nil
}

func (r *Rules) applies(o schemas.Override, path string) bool {
	// A branch's glob starts at its first letter, so that main does not match feature/main.
	isTarget := func(branch string) bool {
		return r.run.Target() != "" && glob.Match([]string{"/" + branch}, r.run.Target())
	}
	return (len(o.Paths) == 0 || path != "" && glob.Match(o.Paths, path)) && (len(o.Branches) == 0 || slices.ContainsFunc(o.Branches, isTarget))
}

func (r *Rules) newScope(p *policy.Policy) (s *scope, err error) {
	s = &scope{advisory: map[string]bool{}, raisedUntil: lastDays{}}
	for _, view := range p.Views() {
		for _, rule := range view.Rules {
			for _, day := range rule.AdvisoryUntil() {
				if day >= r.run.Now && rule.Runs() {
					s.advisory[rule.ID], s.lastDays = true, append(s.lastDays, day)
				}
			}
		}
	}
	s.rules, err = decide.New(p, r.run)
	return s, err
}

// Raise returns what the rules of each touched scope raise there, or about the change as a whole.
func (r *Rules) Raise(ctx context.Context) ([]rules.Outcome, error) {
	var raised []rules.Outcome
	raisedIn := map[string]*scope{}
	for _, s := range r.touched {
		said, err := s.rules.Raise(ctx)
		if err != nil {
			return nil, err
		}
		for _, o := range said {
			own, err := r.scopesAt(o.Raised.Locations)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(own, s) && slices.ContainsFunc(own, r.touches) {
				continue
			}
			s.raisedUntil.lower(o.RaisedID(), o.AdvisoryUntil)
			r.raisedUntil.lower(o.RaisedID(), o.AdvisoryUntil)
			key := fmt.Sprint(o.RaisedID(), o.Raised.Title, o.Raised.Severity, o.Raised.Locations)
			if first := raisedIn[key]; first == nil || first == s {
				raisedIn[key], raised = s, append(raised, o)
			}
		}
	}
	return raised, nil
}

func (r *Rules) touches(s *scope) bool { return slices.Contains(r.touched, s) }

// scopesAt gives what has no location every touched scope.
func (r *Rules) scopesAt(locations []schemas.Location) ([]*scope, error) {
	if len(locations) == 0 || len(r.overrides) == 0 {
		return r.touched, nil
	}
	var paths []string
	for _, location := range locations {
		paths = append(paths, location.Path)
	}
	return r.scopesOf(paths)
}

// Judge gives each finding the strictest result among its scopes, so that citing one more file never softens it.
// What the gate says about the change as a whole counts in every touched scope.
func (r *Rules) Judge(ctx context.Context, findings []*state.Finding) ([]rules.Outcome, error) {
	if len(r.overrides) == 0 && len(r.touched[0].advisory) == 0 {
		return r.Rules.Judge(ctx, findings)
	}
	order, members := slices.Clone(r.touched), map[*scope][]int{}
	for i, f := range findings {
		scopes, err := r.scopesFor(f)
		if err != nil {
			return nil, err
		}
		for _, s := range scopes {
			if members[s] = append(members[s], i); !slices.Contains(order, s) {
				order = append(order, s)
			}
		}
	}
	var general []rules.Outcome
	strictest := make([]*state.Finding, len(findings))
	for _, s := range order {
		judged, err := r.judge(ctx, s, findings)
		if err != nil {
			return nil, err
		}
		if r.touches(s) {
			general = append(general, judged.general...)
		}
		for _, i := range members[s] {
			if f := judged.findings[i]; strictest[i] == nil || slices.Compare(strictness(f), strictness(strictest[i])) > 0 {
				strictest[i] = f
			}
		}
	}
	for i, f := range strictest {
		*findings[i] = *f
	}
	return general, nil
}

func (r *Rules) scopesFor(f *state.Finding) ([]*scope, error) {
	scopes, err := r.scopesAt(lists.Map(f.Locations, func(place schemas.Place) schemas.Location { return place.Location }))
	if r.run.Change != nil && len(f.Locations) > 0 && !slices.ContainsFunc(f.Locations, isFile) {
		scopes = slices.Concat(scopes, r.touched)
	}
	return scopes, err
}

// isFile is false of a folder and of a file that does not exist, which say no more than no location would.
func isFile(place schemas.Place) bool {
	return place.Scope != schemas.ScopeOutside || place.Grounding != schemas.FileMissing && place.Grounding != schemas.Unchecked
}

func strictness(f *state.Finding) []int {
	switch {
	case f.Blocking:
		return []int{3, f.Severity.Rank()}
	case f.WouldBlock != nil:
		return []int{2, f.Severity.Rank()}
	case f.Status == schemas.Open:
		return []int{1, f.Severity.Rank()}
	}
	return nil
}
