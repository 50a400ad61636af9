package page

import (
	"html/template"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/schemas"
)

// The picture of who found what is for the eye, so it is bounded. The findings themselves are not.
const (
	maxRows    = 100
	maxColumns = 16
)

// model is what the template shows.
type model struct {
	view.Report
	Security string
	Styles   template.CSS
	Script   template.JS

	Groups  []group
	Filters []filter
	// Columns names the reviewers who took part, those who found nothing included.
	Columns []string
	Rows    []view.Finding
}

type group struct {
	Title, Hint string
	Cards       []card
}

// card is a finding on the page.
type card struct {
	view.Finding
	Age           string
	Expanded, New bool
}

// filter is a choice among the values that findings have in the attribute of its name.
type filter struct {
	Name    string
	Options []string
}

func newModel(r *schemas.Report) *model {
	m := &model{Report: view.Of(r)}
	var files, reviewers []string
	for _, f := range m.All() {
		reviewers = append(reviewers, view.Reviewers(f)...)
		for _, p := range f.Locations {
			files = append(files, p.Path)
		}
	}
	states := []string{"open", "open, blocking"}
	for _, state := range view.ClosedStates() {
		if len(m.WithStatus(state)) > 0 {
			states = append(states, string(state))
		}
	}
	m.Filters = []filter{
		{"severity", []string{"critical", "important", "suggestion"}},
		{"reviewer", distinct(reviewers)}, {"status", states}, {"file", distinct(files)},
	}
	for _, reviewer := range r.Reviewers {
		if reviewer.Status != schemas.Skipped && reviewer.Status != schemas.Failed {
			reviewers = append(reviewers, reviewer.Name)
		}
	}
	reviewers = distinct(reviewers)
	m.Columns = reviewers[:min(len(reviewers), maxColumns)]
	m.addGroups()
	return m
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func (m *model) addGroups() {
	isNew := map[string]bool{}
	if m.ProgressLine() != "" {
		for _, id := range m.Progress.New {
			isNew[id] = true
		}
	}
	add := func(title, hint string, findings []view.Finding, expanded bool) {
		g := group{Title: title, Hint: hint}
		for _, f := range findings {
			g.Cards = append(g.Cards, card{f, view.Age(f, m.Round), expanded, isNew[f.ID]})
		}
		m.Rows = append(m.Rows, findings[:min(len(findings), maxRows-len(m.Rows))]...)
		if len(g.Cards) > 0 {
			m.Groups = append(m.Groups, g)
		}
	}
	add("Blockers", "", m.Blockers, true)
	add("Follow-ups", "Worth doing, but they do not block", m.FollowUps, true)
	add("Suggestions", "", m.Suggestions, false)
	add("Folded", "Hidden at first, so that reviews converge", m.Folded, false)
	for _, g := range m.ClosedGroups() {
		add(g.Title, "", g.Findings, false)
	}
}

// mark is what one reviewer made of one finding.
type mark struct{ Class, Sign, Meaning string }

func markOf(f view.Finding, reviewer string) mark {
	if rated := string(view.Rating(f, reviewer)); rated != "" {
		return mark{rated, view.Capital(rated)[:1], "raised it as " + rated}
	}
	for _, a := range f.Assessments {
		if a.Reviewer == reviewer {
			signs := map[string]string{"confirmed": "✓", "overstated": "↓", "refuted": "✗", "fixed": "–"}
			return mark{"assessed", signs[a.Result], "assessed it as " + a.Result}
		}
	}
	return mark{}
}
