package view

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Place is "path:10-12", with a note if the lines are those of the old file.
func Place(p schemas.Place) string {
	s := p.Path
	if p.Line > 0 {
		s += ":" + strconv.Itoa(p.Line)
		if p.EndLine > p.Line {
			s += "-" + strconv.Itoa(p.EndLine)
		}
	}
	if p.Side == schemas.SideOld {
		s += " (before the change)"
	}
	return s
}

// Places names the finding's places, but not one that starts where an earlier one does.
func Places(f Finding) []string {
	var names []string
	seen := map[schemas.Location]bool{}
	for _, p := range f.Locations {
		if start := (schemas.Location{Path: p.Path, Line: p.Line, Side: cmp.Or(p.Side, schemas.SideNew)}); !seen[start] {
			seen[start] = true
			names = append(names, Place(p))
		}
	}
	return names
}

// FirstPlace is the finding's first place, or "".
func FirstPlace(f Finding) string {
	if len(f.Locations) == 0 {
		return ""
	}
	return Place(f.Locations[0])
}

// Grounding says what the code showed about a place.
func Grounding(p schemas.Place) string {
	switch p.Grounding {
	case schemas.Verified:
		return "the quoted code is there"
	case schemas.Moved:
		if p.CitedPath != "" {
			return fmt.Sprintf("cited in %s, but the quoted code is here", p.CitedPath)
		}
		if p.CitedLine > 0 {
			return fmt.Sprintf("cited at line %d, but the quoted code is here", p.CitedLine)
		}
		return "the quoted code was found here"
	case schemas.InRange:
		return "the place exists, with no quote to check"
	case schemas.QuoteMissing:
		return "the quoted code is not in the file"
	case schemas.LineMissing:
		return "the file has no such line"
	case schemas.FileMissing:
		return "there is no such file"
	case schemas.Ambiguous:
		return "several files fit equally well"
	}
	return "not checked against the code"
}

// Reviewers names those who raised the finding, each once.
func Reviewers(f Finding) []string {
	var names []string
	seen := map[string]bool{}
	for i := range f.Sources {
		if name := f.Sources[i].Reviewer; !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names
}

// Credit names those who raised the finding, with their own highest severity where it is not the final one.
func Credit(f Finding) string {
	rated := map[string]schemas.Severity{}
	for i := range f.Sources {
		if s := &f.Sources[i]; s.Severity.Rank() > rated[s.Reviewer].Rank() {
			rated[s.Reviewer] = s.Severity
		}
	}
	names := Reviewers(f)
	for i, name := range names {
		if rated[name] != f.Severity {
			names[i] += " (as " + string(rated[name]) + ")"
		}
	}
	return Some(names, 12)
}

// Age says since when the finding is known, or is "" if it is new.
func Age(f Finding, round int) string {
	var parts []string
	if f.FirstRound > 0 && f.FirstRound < round {
		parts = append(parts, "first raised in round "+strconv.Itoa(f.FirstRound))
	}
	if f.Carried && f.Status == schemas.Open {
		parts = append(parts, "not raised again, but still open")
	}
	return strings.Join(parts, "; ")
}

// Facts lists the facts that were stated, such as "impact: crash".
func Facts(f schemas.Facts) []string {
	var facts []string
	for _, fact := range [][2]string{
		{"rule", f.Rule}, {"category", f.Category}, {"origin", f.Origin},
		{"impact", f.Impact}, {"trigger", f.Trigger}, {"recovery", f.Recovery},
	} {
		if fact[1] != "" {
			facts = append(facts, fact[0]+": "+fact[1])
		}
	}
	if f.Withdrawn {
		facts = append(facts, "withdrawn")
	}
	return facts
}

// Steps returns the steps of the trail that took one of the given effects.
func Steps(f Finding, effects ...schemas.Effect) []schemas.Step {
	var steps []schemas.Step
	for _, step := range f.Trail {
		if !step.Overruled && slices.Contains(effects, step.Effect) {
			steps = append(steps, step)
		}
	}
	return steps
}

// Regradings returns the steps that changed the finding's severity.
func Regradings(f Finding) []schemas.Step {
	return slices.DeleteFunc(Steps(f, schemas.EffectAtMost, schemas.EffectAtLeast), func(s schemas.Step) bool {
		return s.From == s.To
	})
}

// Closings returns the steps that dropped or settled the finding.
func Closings(f Finding) []schemas.Step { return Steps(f, schemas.EffectDrop, schemas.EffectSettle) }

// Decisions returns the steps that account for the finding's severity and state, and for whether it blocks.
func Decisions(f Finding) []schemas.Step {
	return slices.Concat(Regradings(f), Closings(f), Steps(f, schemas.EffectBlock, schemas.EffectExcuse))
}

// restatesSeverity matches a reason that says no more than a finding's rating does.
var restatesSeverity = regexp.MustCompile(`^(an? )?(critical|important) findings? blocks?$`)

// Reasons returns the steps that make the finding block, or excuse it, for more than its severity.
func Reasons(f Finding) []schemas.Step {
	return slices.DeleteFunc(Steps(f, schemas.EffectBlock, schemas.EffectExcuse), func(s schemas.Step) bool {
		return restatesSeverity.MatchString(s.Reason)
	})
}

// Action says what a step did, such as "lowered from critical to important".
func Action(s schemas.Step) string {
	switch s.Effect {
	case schemas.EffectRaise:
		return "raised"
	case schemas.EffectDrop:
		return "dropped"
	case schemas.EffectSettle:
		return cmp.Or(s.To, "settled")
	case schemas.EffectAtMost:
		return regrading("lowered", "at most", s)
	case schemas.EffectAtLeast:
		if s.To == string(schemas.Open) {
			return "kept open"
		}
		return regrading("promoted", "at least", s)
	case schemas.EffectBlock:
		return "blocks"
	case schemas.EffectExcuse:
		return "excused"
	}
	return "folded"
}

func regrading(verb, bound string, s schemas.Step) string {
	if s.From == "" || s.From == s.To || s.Overruled {
		return Join(" ", bound, s.To)
	}
	return verb + " from " + s.From + " to " + s.To
}

// Outcome is Action, with a note if another rule prevailed.
func Outcome(s schemas.Step) string {
	if s.Overruled {
		return Action(s) + " (overruled)"
	}
	return Action(s)
}

// Cite puts a rule's id after its reason.
func Cite(reason, rule string) string {
	if rule == "" {
		return reason
	}
	return Join(" ", reason, "("+rule+")")
}

// Decision is a step as a sentence: "Dropped: there is no such file (calibration.invented)".
func Decision(s schemas.Step) string { return Cite(Sentence(s), s.Rule) }

// Sentence is Decision without the rule. It does not repeat a verb with which the reason starts.
func Sentence(s schemas.Step) string {
	outcome := Outcome(s)
	if strings.HasPrefix(strings.ToLower(s.Reason), outcome+" ") {
		return Capital(s.Reason)
	}
	return Join(": ", Capital(outcome), s.Reason)
}

// Origin is the file and line of a step's rule, or "".
func Origin(s schemas.Step) string {
	return Place(schemas.Place{Location: schemas.Location{Path: s.File, Line: s.Line}})
}

// Standing is "blocks", "advisory", "follow-up", "folded" or the state of a closed finding, and "" for a plain suggestion.
func Standing(f Finding) string {
	switch {
	case f.Status != schemas.Open:
		return string(f.Status)
	case f.Blocking:
		return "blocks"
	case f.WouldBlock != nil:
		return "advisory"
	case f.Severity != schemas.Suggestion:
		return "follow-up"
	case f.Folded:
		return "folded"
	}
	return ""
}

// Cited reports whether a line of the excerpt is one that the finding cites.
func Cited(f Finding, line int) bool {
	if len(f.Locations) == 0 {
		return false
	}
	p := f.Locations[0]
	return p.Line <= line && line <= max(p.Line, p.EndLine)
}

// FixDiff is the fix as a diff. A replacement becomes one, against the cited lines if the excerpt has them all.
func FixDiff(f Finding) string {
	switch {
	case f.Fix == nil:
		return ""
	case f.Fix.Diff != "" || f.Fix.Replacement == "":
		return strings.TrimRight(f.Fix.Diff, "\n")
	}
	var lines []string
	if f.Excerpt != nil && !Cited(f, f.Excerpt.Line+len(f.Excerpt.Lines)) {
		for i, line := range f.Excerpt.Lines {
			if Cited(f, f.Excerpt.Line+i) {
				lines = append(lines, "-"+line)
			}
		}
	}
	for line := range strings.SplitSeq(strings.TrimSuffix(f.Fix.Replacement, "\n"), "\n") {
		lines = append(lines, "+"+line)
	}
	return strings.Join(lines, "\n")
}
