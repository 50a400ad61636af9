package recall

import (
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// Next returns the ledger with this run in it. The report's findings are in the order of findings.
func (m *Memory) Next(report *schemas.Report, findings []*state.Finding, passes []state.Pass) (*schemas.Ledger, error) {
	round := schemas.Round{
		Number: m.Round, Head: m.head, Tree: m.tree, Date: report.Date, Verdict: report.Verdict,
		Change: m.code.Digest(), Seen: m.code.Seen(), Reviewers: report.Reviewers, Reviews: worthKeeping(passes),
	}
	if m.target.Branch != "" {
		round.Target, round.Policy = m.target.Branch, m.target.Policy
	}
	var err error
	if round.Findings, err = m.entries(report, findings); err != nil {
		return nil, err
	}

	rounds := slices.Clone(m.earlier)
	if last := len(rounds) - 1; last >= 0 && rounds[last].Number == m.Round {
		// --round gave one number to two heads. What only the first of them held is kept.
		held := idsOf(round.Findings)
		kept := slices.DeleteFunc(slices.Clone(rounds[last].Findings), func(e schemas.Entry) bool { return held[e.ID] })
		round.Findings, rounds = append(round.Findings, kept...), rounds[:last]
	}
	for i := range rounds {
		rounds[i].Reviews = nil
		if i < len(rounds)-1 {
			rounds[i].Seen = ""
		}
	}
	if last := len(rounds) - 1; last > 0 {
		rounds[last-1].Findings = abridge(rounds[last-1].Findings, rounds[last].Findings)
	}
	return &schemas.Ledger{
		Schema: schemas.LedgerV1, Rounds: append(rounds, round),
		Decisions: append([]schemas.Decision{}, m.ledger.Decisions...), Heard: m.firstSeen,
	}, nil
}

// abridge keeps only the standing of the open findings that a round merely carried on to the next. Without this,
// each blocker would be stored in full in every round. Recall passes over an entry that has no sources.
func abridge(entries, next []schemas.Entry) []schemas.Entry {
	held := idsOf(next)
	entries = slices.Clone(entries)
	for i, e := range entries {
		if e.Carried && e.Status == schemas.Open && held[e.ID] {
			entries[i] = schemas.Entry{ReportFinding: schemas.ReportFinding{
				ID: e.ID, Label: e.Label, Title: e.Title, Severity: e.Severity, Status: e.Status, Blocking: e.Blocking, Carried: true,
				FirstRound: e.FirstRound, Locations: []schemas.Place{}, Sources: []schemas.Source{}, Trail: []schemas.Step{},
			}}
		}
	}
	return entries
}

func idsOf(entries []schemas.Entry) map[string]bool {
	ids := make(map[string]bool, len(entries))
	for _, e := range entries {
		ids[e.ID] = true
	}
	return ids
}

// worthKeeping includes the reviews that failed, so that judging again does not take the quorum for met. Of a stale
// one it keeps only that fact.
func worthKeeping(passes []state.Pass) []schemas.Review {
	var reviews []schemas.Review
	for _, pass := range passes {
		review := pass.Review
		if pass.Status == schemas.Stale {
			review = schemas.Review{
				Reviewer: pass.Reviewer, Purpose: pass.Purpose, Bot: pass.Bot, Status: schemas.Failed, Problems: pass.Problems, Findings: []schemas.Finding{},
			}
		}
		reviews = append(reviews, review)
	}
	return reviews
}

func (m *Memory) entries(report *schemas.Report, findings []*state.Finding) ([]schemas.Entry, error) {
	entries := []schemas.Entry{}
	var fresh []int
	var places []schemas.Place
	for i, f := range findings {
		if f.Carried && f.Status != schemas.Open && f.Status == f.History.Status {
			continue
		}
		e := schemas.Entry{ReportFinding: report.Findings[i], TimesRaised: f.History.TimesRaised, Change: m.code.Digest()}
		e.Excerpt, e.Assessments = nil, soundAssessments(f)
		if m.keepsAnchors(f) {
			e.Change, e.Anchors = f.Memory.Change, moveAnchors(f.Memory.Anchors, f.Locations)
		} else {
			cited := m.cited(f)
			e.Anchors = make([]schemas.Anchor, len(cited))
			fresh, places = append(fresh, len(entries)), append(places, cited...)
		}
		entries = append(entries, e)
	}
	anchors, err := m.code.ExactAnchors(places)
	if err != nil {
		return nil, err
	}
	for _, i := range fresh {
		e := entries[i]
		anchors = anchors[copy(e.Anchors, anchors):]
		// To a linter or a rule, a comment or white space may be the whole fix.
		if !mechanical(e.Sources) {
			m.code.AddSubstance(e.Anchors)
		}
	}
	return entries, nil
}

// cited returns a finding's locations or, for a blocker without any, the files that it names.
func (m *Memory) cited(f *state.Finding) []schemas.Place {
	if len(f.Locations) > 0 || f.Severity == schemas.Suggestion && !f.Blocking {
		return f.Locations
	}
	return m.code.Named(f.Title + "\n" + f.Body)
}

// keepsAnchors reports whether "changed" still means changed since the finding was last raised. Once it is
// confirmed, fixed or reopened, today's code is the new starting point.
func (m *Memory) keepsAnchors(f *state.Finding) bool {
	confirmed := slices.ContainsFunc(f.Assessments, func(a schemas.Judgement) bool { return a.Round == 0 && a.Result == "confirmed" })
	reopened := slices.ContainsFunc(f.Decisions, func(d state.Decision) bool {
		return d.Status == schemas.Open && (f.History.Status == schemas.Fixed || d.Round >= m.Round)
	})
	return f.Memory != nil && !confirmed && !reopened && f.Status != schemas.Fixed
}

// moveAnchors keeps the hashes, and follows the code to its new place so that the next search starts there.
func moveAnchors(anchors []schemas.Anchor, places []schemas.Place) []schemas.Anchor {
	anchors = slices.Clone(anchors)
	for i := range min(len(anchors), len(places)) {
		if !state.Missing(places[i]) && anchors[i].Line > 0 && places[i].Line > 0 {
			anchors[i].Path, anchors[i].Line = places[i].Path, places[i].Line
		}
	}
	return anchors
}

// soundAssessments leaves out those of reviews that were not complete, as the ledger does not record that.
func soundAssessments(f *state.Finding) []schemas.Judgement {
	var sound []schemas.Judgement
	for i, assessment := range f.Assessments {
		switch {
		case f.AssessedIn[i] == schemas.Complete:
			sound = append(sound, assessment)
		case assessment.Result == "confirmed" && f.AssessedIn[i] != schemas.Stale:
			assessment.Likelihood = nil
			sound = append(sound, assessment)
		}
	}
	return sound
}

// Progress compares a report with the rounds before it. It is nil in the first round.
func (m *Memory) Progress(findings []*state.Finding) *schemas.Progress {
	if len(m.earlier) == 0 {
		return nil
	}
	progress := &schemas.Progress{New: []string{}, StillOpen: []string{}, Fixed: []string{}}
	for _, f := range findings {
		switch {
		case f.Status == schemas.Open && f.History.Status == "":
			progress.New = append(progress.New, f.ID)
		case f.Status == schemas.Open:
			progress.StillOpen = append(progress.StillOpen, f.ID)
		case f.Status == schemas.Fixed && f.History.Status != schemas.Fixed:
			progress.Fixed = append(progress.Fixed, f.ID)
		}
	}
	return progress
}
