package decide

import (
	"context"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// NoteOverridden tells each decision which rules it would override. Decisions are weighed before the gate speaks,
// so this judges the findings once as if nobody had set any aside.
func (r *Rules) NoteOverridden(ctx context.Context, findings []*state.Finding) error {
	setsAside := func(d state.Decision) bool { return d.Status != schemas.Open }
	if !slices.ContainsFunc(findings, func(f *state.Finding) bool { return slices.ContainsFunc(f.Decisions, setsAside) }) {
		return nil
	}
	undecided := clone(findings)
	for _, f := range undecided {
		f.Decisions = slices.DeleteFunc(slices.Clone(f.Decisions), setsAside)
	}
	if _, err := r.Judge(ctx, undecided); err != nil {
		return err
	}
	for i, f := range findings {
		for j := range f.Decisions {
			f.Decisions[j].BlockedBy = r.blockedBy(undecided[i])
		}
	}
	return nil
}

func (r *Rules) blockedBy(f *state.Finding) (refs []state.RuleRef) {
	for _, b := range slices.Concat(r.all, r.org) {
		ref := state.RuleRef{Rule: b.rule.ID, Origin: b.rule.Origin}
		acted := slices.ContainsFunc(f.Trail, func(s schemas.Step) bool {
			return s.Rule == ref.Rule && !s.Overruled && (s.Effect == schemas.EffectBlock || s.Effect == schemas.EffectAtLeast)
		})
		if f.Blocking && acted && !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	}
	return refs
}

func clone(findings []*state.Finding) []*state.Finding {
	copies := make([]*state.Finding, len(findings))
	for i, f := range findings {
		copies[i] = new(*f)
		copies[i].Trail = slices.Clone(f.Trail)
	}
	return copies
}
