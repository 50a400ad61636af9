package recall

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// PostedAnchors returns a look-up of the code that hosted bots' findings cited, by their fingerprints.
func (m *Memory) PostedAnchors() func(fingerprint string) []schemas.Anchor {
	anchors := map[string][]schemas.Anchor{}
	for _, round := range m.ledger.Rounds {
		for _, e := range round.Findings {
			for _, source := range e.Sources {
				if source.Posted != nil && source.Posted.Anchors != nil {
					anchors[source.Fingerprint] = source.Posted.Anchors
				}
			}
		}
	}
	return func(fingerprint string) []schemas.Anchor { return anchors[fingerprint] }
}

func leftBehind(f *state.Finding) bool {
	return !slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return !state.LeftBehind(s) })
}

// inherit fills in the history of a finding that only stands on the pull request from before. A bot reviews what is new,
// so nobody has raised it in this round, and it is carried whether or not the ledger knows it.
func (m *Memory) inherit(f *state.Finding) {
	t := m.byID[f.ID]
	changed := slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return s.Posted.CodeChanged })
	unanswered := slices.ContainsFunc(f.Sources, func(s schemas.Source) bool {
		return len(s.Locations) > 0 && !s.Posted.CodeChanged && !s.Posted.Addressed
	})
	f.Carried, f.Memory = true, firstEntry(f)
	f.History = state.History{FirstRound: m.Round, TimesRaised: 1, CodeChanged: changed, FileChanged: changed}
	if t.before != nil {
		f.History = m.history(t, t.before)
	}
	if unanswered && f.History.CodeChanged && f.History.Status == schemas.Fixed {
		f.History.Status = schemas.Open // the fix has been undone
	}
	f.History.CodeChanged = f.History.CodeChanged && !unanswered

	last := t.latest()
	if last == nil {
		return
	}
	f.Memory = last.Entry
	// What others said of it leaves by the same rules as if the bot had never spoken.
	if t.lasts() {
		adopt(f, last, last.round, func(old schemas.Source) bool { return old.Posted == nil || stillHolds(old, f) })
		adoptConfirmations(f, last)
	}
}

// firstEntry stands for the entry that the ledger would hold, had it been there when the bot wrote.
func firstEntry(f *state.Finding) *schemas.Entry {
	anchors := map[schemas.Location]schemas.Anchor{}
	for _, source := range f.Sources {
		for i, anchor := range source.Posted.Anchors {
			anchors[source.Locations[i].Location] = anchor
		}
	}
	e := &schemas.Entry{ReportFinding: schemas.ReportFinding{Blocking: f.Reported != schemas.Suggestion}}
	for _, place := range f.Locations {
		e.Anchors = append(e.Anchors, cmp.Or(anchors[place.Location], schemas.Anchor{Path: place.Path, Line: place.Line}))
	}
	return e
}

// NameThreads returns the pull request with a finding's id in each decision that names a hosted bot's thread.
func (m *Memory) NameThreads(findings func() []*state.Finding, pull *schemas.Pull) (*schemas.Pull, []schemas.Notice, error) {
	if pull == nil || !slices.ContainsFunc(pull.Decisions, func(d schemas.Decision) bool { return d.Finding == "" }) {
		return pull, nil, nil
	}
	named, _, err := m.Copy().Recall(findings(), pull)
	byThread := map[string][]threadFinding{}
	for _, f := range named {
		for thread, severity := range threadsOf(f) {
			byThread[thread] = append(byThread[thread], threadFinding{f.ID, severity == schemas.Suggestion && f.Reported != severity})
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
			d.Finding = there[0].id
			decided.Decisions = append(decided.Decisions, d)
		default:
			notices = append(notices, schemas.Notice{Rule: "ledger", Reason: fmt.Sprintf(
				"a command by %s (%s) was ignored: it needs a finding's id, such as 3a9c1e27, since its thread holds %d findings",
				cmp.Or(d.By, "somebody"), d.Comment, len(there))})
		}
	}
	return &decided, notices, err
}

// threadFinding is a finding in a thread. Understated says that the thread shows a mere suggestion, and the finding is worse.
type threadFinding struct {
	id          string
	understated bool
}

// threadsOf gives the highest severity that each of a finding's threads shows.
func threadsOf(f *state.Finding) map[string]schemas.Severity {
	threads := map[string]schemas.Severity{}
	for _, s := range f.Sources {
		if s.Posted != nil && s.Posted.Thread != "" && s.Severity.Rank() > threads[s.Posted.Thread].Rank() {
			threads[s.Posted.Thread] = s.Severity
		}
	}
	return threads
}

// resolutions is about what the thread shows. Whoever closes a nit has not seen the blocker that it was merged with.
func resolutions(d schemas.Decision, there []threadFinding) (decisions []schemas.Decision) {
	for _, f := range there {
		if !f.understated {
			about := d
			about.Finding, about.Comment = f.id, d.Comment+"-"+f.id
			decisions = append(decisions, about)
		}
	}
	return decisions
}
