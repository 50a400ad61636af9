package rollout

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/reviewctl/reviewctl/engine/internal/policy"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// judgement is one scope's result. Its findings are copies in the given order, or nil where only advisory rules raised one.
type judgement struct {
	// from is the first day on which it holds. It is "" with no rule advisory, if that day never comes.
	from     string
	findings []*state.Finding
	general  []rules.Outcome
	// foretold is what will make the verdict incomplete later, and advice a notice for each of those.
	foretold, advice []rules.Outcome
}

// judge gives the verdict that holds today, as if the advisory rules were off. To say what they would block, and
// from when, it judges again for each day on which one of them starts to count, and with all of them.
func (r *Rules) judge(ctx context.Context, s *scope, findings []*state.Finding) (judgement, error) {
	today, err := r.judgeOn(ctx, s, r.run.Now, findings)
	if err != nil {
		return today, err
	}
	lastDays := slices.AppendSeq(slices.Clone(s.lastDays), maps.Values(r.raisedUntil))
	lastDays = slices.DeleteFunc(lastDays, func(day string) bool { return day < r.run.Now })
	slices.Sort(lastDays)
	var later judgement
	for _, day := range slices.Compact(lastDays) {
		if later, err = r.judgeOn(ctx, s, dayAfter(day), findings); err != nil {
			return today, err
		}
		r.foretell(s, &today, later)
	}
	for i, f := range later.findings {
		if today.findings[i] == nil {
			today.findings[i] = f
		}
		showAdvice(s, today.findings[i], f)
	}
	// Notices such as that of an unused waiver are right only when every finding was there.
	if later.findings != nil {
		today.general = slices.Concat(only(rules.Incomplete, today.general), today.advice, only(rules.Notice, later.general))
	}
	return today, nil
}

func only(effect schemas.Effect, said []rules.Outcome) []rules.Outcome {
	return slices.DeleteFunc(slices.Clone(said), func(o rules.Outcome) bool { return o.Effect != effect })
}

func dayAfter(day string) string {
	if day == policy.Forever {
		return ""
	}
	date, _ := time.Parse(time.DateOnly, day) // Loading checked it.
	return date.AddDate(0, 0, 1).Format(time.DateOnly)
}

// judgeOn leaves out what is advisory on a day. With "", nothing is.
func (r *Rules) judgeOn(ctx context.Context, s *scope, day string, findings []*state.Finding) (j judgement, err error) {
	j = judgement{from: day, findings: make([]*state.Finding, len(findings))}
	var counted []*state.Finding
	for i, f := range findings {
		sources := slices.DeleteFunc(slices.Clone(f.Sources), func(source schemas.Source) bool { return r.advises(s, source, day) })
		if len(sources) == 0 {
			continue
		}
		copied := *f
		copied.Trail, copied.Decisions = slices.Clone(f.Trail), slices.Clone(f.Decisions)
		if len(sources) < len(f.Sources) {
			copied.Severity = state.Highest(sources)
		}
		j.findings[i], counted = &copied, append(counted, &copied)
	}
	enforced := s.rules.On(day)
	if err = enforced.NoteOverridden(ctx, counted); err == nil {
		j.general, err = enforced.Judge(ctx, counted)
	}
	return j, err
}

// advises reports whether a source is a rule that is advisory on a day.
func (r *Rules) advises(s *scope, source schemas.Source, day string) bool {
	until, here := s.raisedUntil[source.Reviewer]
	if !here {
		until = r.raisedUntil[source.Reviewer]
	}
	return source.Kind == schemas.KindPolicy && day != "" && until >= day
}

// foretell marks in today's judgement what a later one blocks first.
func (r *Rules) foretell(s *scope, today *judgement, later judgement) {
	for i, then := range later.findings {
		if now := today.findings[i]; then == nil || !then.Blocking || now != nil && (now.Blocking || now.WouldBlock != nil) {
			continue
		}
		f := *then
		f.Blocking, f.Trail, f.WouldBlock = false, slices.Clone(then.Trail), &schemas.WouldBlock{Rule: r.cause(s, then), From: later.from}
		for j := range f.Trail {
			f.Trail[j].Overruled = f.Trail[j].Overruled || f.Trail[j].Effect == schemas.EffectBlock
		}
		f.Trail = append(f.Trail, schemas.Step{Rule: "advisory", Effect: schemas.EffectExcuse, Reason: f.WouldBlock.Sentence("this")})
		today.findings[i] = &f
	}
	for _, o := range later.general {
		known := func(said rules.Outcome) bool { return said.Rule == o.Rule && said.Reason == o.Reason }
		if o.Effect == rules.Incomplete && !slices.ContainsFunc(slices.Concat(today.general, today.foretold), known) {
			today.foretold = append(today.foretold, o)
			advice := schemas.WouldBlock{Rule: o.Rule, From: later.from}
			o.Effect, o.Prominent = rules.Notice, true
			o.Reason, o.Rule = fmt.Sprintf("%s: %s", advice.Sentence("the merge"), o.Reason), "advisory"
			today.advice = append(today.advice, o)
		}
	}
}

// cause names an advisory rule that raised, lifted or blocked a finding.
func (r *Rules) cause(s *scope, f *state.Finding) string {
	for _, source := range f.Sources {
		if r.advises(s, source, r.run.Now) {
			return source.Reviewer
		}
	}
	for _, step := range f.Trail {
		if s.advisory[step.Rule] && !step.Overruled && (step.Effect == schemas.EffectBlock || step.Effect == schemas.EffectAtLeast) {
			return step.Rule
		}
	}
	return "a rule"
}

// showAdvice adds to a finding's trail, as overruled, what the advisory rules would have done to it.
func showAdvice(s *scope, f, advised *state.Finding) {
	for _, step := range advised.Trail {
		known := func(other schemas.Step) bool { return other.Rule == step.Rule && other.Effect == step.Effect }
		if s.advisory[step.Rule] && !slices.ContainsFunc(f.Trail, known) {
			step.Overruled = true
			f.Trail = append(f.Trail, step)
		}
	}
}
