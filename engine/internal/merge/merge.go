// Package merge grounds what each reviewer said, and joins what is one issue into one finding.
package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/match"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// Issues holds, for each issue, what was said about it.
type Issues [][]*claim

// Group puts every finding of the passes, and every raised one, in exactly one issue.
func Group(passes []state.Pass, raised []rules.Outcome, code *ground.Code, past Past) (Issues, error) {
	claims, err := collect(passes, raised, code, past)
	if err != nil {
		return nil, err
	}
	// What a review of another commit says must not count as agreement, so it merges apart. So does advice.
	advises := func(c *claim) bool { return c.raise != nil && c.raise.AdvisoryUntil >= past.Today }
	current := lists.Filter(claims, func(c *claim) bool { return !c.Stale && !advises(c) })
	stale := lists.Filter(claims, func(c *claim) bool { return c.Stale })
	return slices.Concat(groups(current), groups(lists.Filter(claims, advises)), groups(stale)), nil
}

// Findings returns one finding for each issue. They have no ids yet.
func (issues Issues) Findings() []*state.Finding { return lists.Map(issues, assemble) }

// Item is a source as matching sees it. All policy findings count as one tool's, so that none hides another.
func Item(source schemas.Source, pass int) match.Item {
	item := match.Item{
		Reviewer: source.Reviewer, Pass: pass, Kind: source.Kind, Rule: source.Rule,
		Title: source.Title, Body: source.Body, Places: source.Locations,
		Severity: source.Severity, Harmful: source.Impact == "security" || source.Impact == "data-loss",
	}
	if source.Kind == schemas.KindPolicy {
		item.Reviewer = string(schemas.KindPolicy)
	}
	return item
}

func groups(claims []*claim) [][]*claim {
	var items []match.Item
	var repeats [][]*claim
	index := map[string]int{}
	for _, c := range claims {
		if i, repeated := index[c.Fingerprint]; repeated {
			c.Joined = "another pass of this reviewer says the same"
			repeats[i] = append(repeats[i], c)
			continue
		}
		index[c.Fingerprint] = len(items)
		items, repeats = append(items, Item(c.Source, c.pass)), append(repeats, []*claim{c})
	}

	var joined [][]*claim
	for _, group := range match.Merge(items) {
		var members []*claim
		for i, member := range group.Members {
			repeats[member][0].Joined = group.Why[i]
			members = append(members, repeats[member]...)
		}
		joined = append(joined, members)
	}
	return joined
}

func assemble(claims []*claim) *state.Finding {
	ranked := slices.Clone(claims)
	slices.SortStableFunc(ranked, func(a, b *claim) int {
		return cmp.Or(
			lists.TrueFirst(!a.Withdrawn && a.Suppressed == "", !b.Withdrawn && b.Suppressed == ""),
			cmp.Compare(b.Severity.Rank(), a.Severity.Rank()),
			lists.TrueFirst(a.grounded(), b.grounded()),
			cmp.Compare(len(b.Body), len(a.Body)),
		)
	})
	f := &state.Finding{ReportFinding: schemas.ReportFinding{Title: ranked[0].Title, Body: ranked[0].Body, Trail: []schemas.Step{}}}
	for _, c := range ranked {
		f.Locations = union(f.Locations, c.Locations)
		f.URL = cmp.Or(f.URL, c.finding.URL)
	}
	f.Fix = fixFor(ranked, state.First(f.Locations))
	for _, c := range claims {
		f.Sources = append(f.Sources, c.Source)
		f.Given = f.Given || c.given
		if c.raise != nil {
			step := c.raise.Step
			step.To, step.Reason = string(c.Severity), c.Title
			f.Trail, f.Org = append(f.Trail, step), f.Org || c.raise.Org
		}
	}
	Restate(f)
	return f
}

// Adopt adds sources that an earlier run gave to the finding.
func Adopt(f *state.Finding, sources []schemas.Source) {
	for _, source := range sources {
		f.Sources = append(f.Sources, source)
		f.Locations = union(f.Locations, source.Locations)
	}
	Restate(f)
}

func (c *claim) grounded() bool { return len(c.Locations) > 0 && !state.Missing(c.Locations[0]) }

// union keeps each place once, and those that cannot exist last.
func union(places, more []schemas.Place) []schemas.Place {
	for _, place := range more {
		i := slices.IndexFunc(places, func(other schemas.Place) bool { return samePlace(place, other) })
		switch {
		case i < 0:
			places = append(places, place)
		case state.Quoted([]schemas.Place{place}) && !state.Quoted(places[i:i+1]):
			places[i] = place
		}
	}
	slices.SortStableFunc(places, func(a, b schemas.Place) int { return lists.TrueFirst(!state.Missing(a), !state.Missing(b)) })
	return places
}

func samePlace(a, b schemas.Place) bool {
	return a.Line == b.Line && max(a.EndLine, a.Line) == max(b.EndLine, b.Line) && a.Path == b.Path &&
		(a.Side == schemas.SideOld) == (b.Side == schemas.SideOld)
}

// resized reports whether a range was moved to its quote, and has another length there.
func (c *claim) resized() bool {
	if state.First(c.Locations).Grounding != schemas.Moved {
		return false
	}
	cited, found := c.finding.Locations[0], c.Locations[0]
	return cited.EndLine > 0 && cited.EndLine-cited.Line != max(found.EndLine-found.Line, 0)
}

// fixFor takes the best source's fix. Its replacement survives only for the very lines that it was written for.
func fixFor(ranked []*claim, place schemas.Place) *schemas.Fix {
	for _, c := range ranked {
		if c.finding.Fix == nil {
			continue
		}
		fix := *c.finding.Fix
		if !samePlace(state.First(c.Locations), place) {
			fix.Replacement = ""
		}
		if fix.Replacement != "" && c.resized() {
			code := strings.ReplaceAll("\n"+strings.TrimSuffix(fix.Replacement, "\n"), "\n", "\n    ")
			fix.Text, fix.Replacement = strings.TrimSpace(fix.Text+"\n\nThis replacement is for more or fewer lines than the quote shows:\n"+code), ""
		}
		if fix != (schemas.Fix{}) {
			return &fix
		}
	}
	return nil
}
