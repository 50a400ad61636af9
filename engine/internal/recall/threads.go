package recall

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// NameThreads returns the pull request with a finding's id in each decision that names a hosted bot's thread.
func (m *Memory) NameThreads(findings func() []*state.Finding, pull *schemas.Pull) (*schemas.Pull, []schemas.Notice, error) {
	if pull == nil || !slices.ContainsFunc(pull.Decisions, func(d schemas.Decision) bool { return d.Finding == "" }) {
		return pull, nil, nil
	}
	named, _, err := m.Copy().Recall(findings(), pull)
	byThread := map[string][]*state.Finding{}
	for _, f := range named {
		for _, source := range f.Sources {
			if thread := threadOf(source); thread != "" && !slices.Contains(byThread[thread], f) {
				byThread[thread] = append(byThread[thread], f)
			}
		}
	}
	decided := *pull
	decided.Decisions = nil
	var notices []schemas.Notice
	for _, d := range pull.Decisions {
		switch there := byThread[d.Thread]; {
		case d.Finding != "":
			decided.Decisions = append(decided.Decisions, d)
		case d.Resolved:
			decided.Decisions = append(decided.Decisions, resolutions(d, there)...)
		case len(there) == 1:
			d.Finding = there[0].ID
			decided.Decisions = append(decided.Decisions, d)
		default:
			notices = append(notices, schemas.Notice{Rule: "ledger", Reason: fmt.Sprintf(
				"a command by %s (%s) was ignored: it needs a finding's id, such as 3a9c1e27, since its thread holds %d findings",
				cmp.Or(d.By, "somebody"), d.Comment, len(there))})
		}
	}
	return &decided, notices, err
}

func threadOf(source schemas.Source) string {
	if source.Posted == nil {
		return ""
	}
	return source.Posted.Thread
}

// resolutions has one decision for each finding that a resolved thread speaks for.
func resolutions(d schemas.Decision, there []*state.Finding) (decisions []schemas.Decision) {
	for _, f := range there {
		if slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return threadOf(s) == d.Thread && speaksFor(s, f) }) {
			about := d
			about.Finding, about.Comment = f.ID, d.Comment+"-"+f.ID
			decisions = append(decisions, about)
		}
	}
	return decisions
}

// speaksFor reports whether a person who read only this source knows the finding. Whoever closes a nit has not seen the
// blocker that it was merged with, and whoever closes a thread as mended has not seen that it was raised again.
func speaksFor(source schemas.Source, f *state.Finding) bool {
	understates := source.Severity == schemas.Suggestion && f.Reported != schemas.Suggestion
	overtaken := answered(source) && slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return s.Round == 0 && !answered(s) })
	return !understates && !overtaken
}
