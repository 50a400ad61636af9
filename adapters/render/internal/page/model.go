package page

import (
	"html/template"
	"maps"
	"slices"
	"strconv"
	"strings"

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
	Columns []string
	Rows    []*card
}

type group struct {
	Title, Hint string
	Cards       []*card
}

// card is a finding. Files and Raisers hold the values of the filters' options that it matches.
type card struct {
	view.Finding
	Age, Files, Raisers string
	Expanded, New       bool
	Marks               []mark
}

// mark is what one reviewer made of one finding.
type mark struct {
	Class, Sign, Meaning string
}

type filter struct {
	Name    string
	Options []option
}

type option struct{ Value, Text string }

func newModel(r *schemas.Report) *model {
	m := &model{Report: view.Of(r)}
	files, reviewers, states := map[string]string{}, map[string]string{}, map[schemas.Status]bool{}
	for _, f := range m.All() {
		states[f.Status] = true
		for _, name := range view.Reviewers(f) {
			reviewers[name] = ""
		}
		for _, p := range f.Locations {
			files[p.Path] = ""
		}
	}
	status := filter{"status", []option{{"open", "open"}, {"blocking", "open, blocking"}}}
	for _, state := range view.ClosedStates() {
		if states[state] {
			status.Options = append(status.Options, option{string(state), string(state)})
		}
	}
	m.Filters = []filter{
		{"severity", []option{{"critical", "critical"}, {"important", "important"}, {"suggestion", "suggestion"}}},
		numbered("reviewer", reviewers), status, numbered("file", files),
	}
	m.Columns = columns(r, reviewers)
	m.group(files, reviewers)
	return m
}

// numbered makes a filter of the keys, and sets each key's value to its number, so that no name is an attribute.
func numbered(name string, keys map[string]string) filter {
	f := filter{Name: name}
	for i, key := range slices.Sorted(maps.Keys(keys)) {
		keys[key] = strconv.Itoa(i)
		f.Options = append(f.Options, option{keys[key], key})
	}
	return f
}

// columns names the reviewers who took part, those who found nothing included.
func columns(r *schemas.Report, raisers map[string]string) []string {
	names := maps.Clone(raisers)
	for _, reviewer := range r.Reviewers {
		if status := view.Status(reviewer); status != schemas.Skipped && status != schemas.Failed {
			names[reviewer.Name] = ""
		}
	}
	return slices.Sorted(maps.Keys(names))[:min(len(names), maxColumns)]
}

func (m *model) group(files, reviewers map[string]string) {
	fresh := map[string]bool{}
	if len(m.Advances()) > 0 {
		for _, id := range m.Progress.New {
			fresh[id] = true
		}
	}
	add := func(title, hint string, findings []view.Finding, expanded bool) {
		g := group{Title: title, Hint: hint}
		for _, f := range findings {
			var paths, raisers []string
			for _, p := range f.Locations {
				paths = append(paths, files[p.Path])
			}
			for _, name := range view.Reviewers(f) {
				raisers = append(raisers, reviewers[name])
			}
			c := &card{
				Finding: f, Age: view.Age(f, m.Round), Expanded: expanded, New: fresh[f.ID],
				Files: strings.Join(paths, " "), Raisers: strings.Join(raisers, " "),
			}
			g.Cards = append(g.Cards, c)
			if len(m.Rows) < maxRows {
				for _, name := range m.Columns {
					c.Marks = append(c.Marks, markOf(f, name))
				}
				m.Rows = append(m.Rows, c)
			}
		}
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

func markOf(f view.Finding, reviewer string) mark {
	var rated schemas.Severity
	for i := range f.Sources {
		if s := &f.Sources[i]; s.Reviewer == reviewer && s.Severity.Rank() > rated.Rank() {
			rated = s.Severity
		}
	}
	if rated != "" {
		return mark{string(rated), view.Capital(string(rated))[:1], "raised it as " + string(rated)}
	}
	for _, a := range f.Assessments {
		if a.Reviewer == reviewer {
			signs := map[string]string{"confirmed": "✓", "overstated": "↓", "refuted": "✗", "fixed": "–"}
			return mark{"assessed", signs[a.Result], "assessed it as " + a.Result}
		}
	}
	return mark{}
}
