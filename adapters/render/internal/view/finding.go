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

// At is Place for a path and a line, which may be 0.
func At(path string, line int) string {
	return Place(schemas.Place{Location: schemas.Location{Path: path, Line: line}})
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

var groundings = map[schemas.Grounding]string{
	schemas.Verified:     "the quoted code is there",
	schemas.Moved:        "the quoted code was found here",
	schemas.InRange:      "the place exists, with no quote to check",
	schemas.QuoteMissing: "the quoted code is not in the file",
	schemas.LineMissing:  "the file has no such line",
	schemas.FileMissing:  "there is no such file",
	schemas.Ambiguous:    "several files fit equally well",
}

// Grounding says what the code showed about a place.
func Grounding(p schemas.Place) string {
	switch {
	case p.Grounding == schemas.Moved && p.CitedPath != "":
		return fmt.Sprintf("cited in %s, but the quoted code is here", p.CitedPath)
	case p.Grounding == schemas.Moved && p.CitedLine > 0:
		return fmt.Sprintf("cited at line %d, but the quoted code is here", p.CitedLine)
	}
	return cmp.Or(groundings[p.Grounding], "not checked against the code")
}

// Reviewers names those who raised the finding, each once.
func Reviewers(f Finding) (names []string) {
	for _, s := range f.Sources {
		if !slices.Contains(names, s.Reviewer) {
			names = append(names, s.Reviewer)
		}
	}
	return names
}

// Rating is the highest severity that a reviewer gave the finding, or "".
func Rating(f Finding, reviewer string) (highest schemas.Severity) {
	for _, s := range f.Sources {
		if s.Reviewer == reviewer && s.Severity.Rank() > highest.Rank() {
			highest = s.Severity
		}
	}
	return highest
}

// Credit names those who raised the finding, with their own highest severity where it is not the final one.
func Credit(f Finding) string {
	names := Reviewers(f)
	for i, name := range names {
		if rated := Rating(f, name); rated != f.Severity {
			names[i] += " (as " + string(rated) + ")"
		}
	}
	return Some(names, 12)
}

// Joins says why each further source was taken for the same issue.
func Joins(f Finding) (lines []string) {
	for _, s := range f.Sources {
		if s.Joined != "" {
			lines = append(lines, s.Reviewer+"'s "+strconv.Quote(s.Title)+": "+s.Joined)
		}
	}
	return lines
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
	return Where(f.Trail, func(s schemas.Step) bool { return !s.Overruled && slices.Contains(effects, s.Effect) })
}

// Regradings returns the steps that changed the finding's severity.
func Regradings(f Finding) []schemas.Step {
	return Where(Steps(f, schemas.EffectAtMost, schemas.EffectAtLeast), func(s schemas.Step) bool { return s.From != s.To })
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
	steps := Steps(f, schemas.EffectBlock, schemas.EffectExcuse)
	return Where(steps, func(s schemas.Step) bool { return !restatesSeverity.MatchString(s.Reason) })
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
func Origin(s schemas.Step) string { return At(s.File, s.Line) }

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

// cites reports whether the finding's first place has a line.
func cites(f Finding, line int) bool {
	return len(f.Locations) > 0 && f.Locations[0].Line <= line && line <= max(f.Locations[0].Line, f.Locations[0].EndLine)
}

// Line is a line of a finding's excerpt.
type Line struct {
	Number int
	Text   string
	Cited  bool
}

// Excerpt returns the code around the finding's first place, if the report has it.
func Excerpt(f Finding) (lines []Line) {
	for i, text := range cmp.Or(f.Excerpt, &schemas.Excerpt{}).Lines {
		lines = append(lines, Line{f.Excerpt.Line + i, text, cites(f, f.Excerpt.Line+i)})
	}
	return lines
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
	for _, line := range Excerpt(f) {
		if line.Cited && !cites(f, f.Excerpt.Line+len(f.Excerpt.Lines)) {
			lines = append(lines, "-"+line.Text)
		}
	}
	for line := range strings.SplitSeq(strings.TrimSuffix(f.Fix.Replacement, "\n"), "\n") {
		lines = append(lines, "+"+line)
	}
	return strings.Join(lines, "\n")
}
