package decide

import (
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// calibrate applies what the rules said about one finding. The lowest at_most applies, then the highest
// at_least, which also overrides drop. The order of the rules never matters.
func calibrate(f *state.Finding, said []rules.Outcome) {
	start := f.Severity
	caps, floors, drops := with(said, schemas.EffectAtMost), with(said, schemas.EffectAtLeast), with(said, schemas.EffectDrop)
	capped := start
	for _, o := range caps {
		if to := schemas.Severity(o.To); to.Rank() < capped.Rank() {
			capped = to
		}
	}
	f.Severity = capped
	for _, o := range floors {
		if to := schemas.Severity(o.To); to.Rank() > f.Severity.Rank() {
			f.Severity = to
		}
		f.Org = f.Org || o.Org
	}

	for _, o := range caps {
		if to := schemas.Severity(o.To); to.Rank() < start.Rank() {
			record(f, o, string(start), o.To, to != f.Severity)
		}
	}
	for _, o := range floors {
		if to := schemas.Severity(o.To); to.Rank() > capped.Rank() {
			record(f, o, string(capped), o.To, to != f.Severity)
		} else if len(drops) > 0 {
			record(f, o, string(schemas.Dropped), string(schemas.Open), false)
		}
	}
	for _, o := range drops {
		record(f, o, string(schemas.Open), string(schemas.Dropped), len(floors) > 0)
	}
	if len(drops) > 0 && len(floors) == 0 {
		f.Status = schemas.Dropped
	}
	settle(f, with(said, schemas.EffectSettle))
}

func settle(f *state.Finding, said []rules.Outcome) {
	for _, status := range rules.Settlements {
		for _, o := range said {
			if o.To != status {
				continue
			}
			if f.Status == schemas.Open {
				f.Status = schemas.Status(status)
			}
			record(f, o, string(schemas.Open), status, string(f.Status) != status)
		}
	}
}

// gate applies the gate's word on one finding. Only an open finding can block, and excuse beats block.
func gate(f *state.Finding, said []rules.Outcome) {
	if f.Status != schemas.Open {
		return
	}
	blocks, excuses := with(said, schemas.EffectBlock), with(said, schemas.EffectExcuse)
	f.Blocking = len(blocks) > 0 && len(excuses) == 0
	for _, o := range blocks {
		record(f, o, "", "", !f.Blocking)
		f.Org = f.Org || o.Org
	}
	if len(blocks) > 0 {
		for _, o := range excuses {
			record(f, o, "", "", false)
		}
	}
	if !f.Blocking {
		for _, o := range with(said, schemas.EffectFold) {
			f.Folded = true
			record(f, o, "", "", false)
		}
	}
}

// hold gives a finding the outcome that the organisation's own evaluation reached, and shows as overruled what
// the repository's rules did to soften it.
func hold(f, org *state.Finding) {
	softening := []schemas.Effect{schemas.EffectDrop, schemas.EffectSettle, schemas.EffectAtMost, schemas.EffectExcuse}
	trail := slices.Clone(org.Trail)
	for _, step := range f.Trail {
		known := slices.ContainsFunc(trail, func(s schemas.Step) bool { return s.Rule == step.Rule && s.Effect == step.Effect })
		if !known && slices.Contains(softening, step.Effect) {
			step.Overruled = true
			trail = append(trail, step)
		}
	}
	f.Trail, f.Status, f.Severity, f.Blocking, f.Folded = trail, schemas.Open, org.Severity, true, false
}

func with(said []rules.Outcome, effect schemas.Effect) []rules.Outcome {
	return lists.Filter(said, func(o rules.Outcome) bool { return o.Effect == effect })
}

func record(f *state.Finding, o rules.Outcome, from, to string, overruled bool) {
	step := o.Step
	step.From, step.To, step.Overruled = from, to, overruled
	// A built-in rule that both the repository and its organisation set up speaks twice.
	if !slices.Contains(f.Trail, step) {
		f.Trail = append(f.Trail, step)
	}
}
