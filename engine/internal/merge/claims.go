package merge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// claim is one finding of one pass or rule, grounded.
type claim struct {
	schemas.Source
	finding *schemas.Finding
	pass    int
	given   bool
	raise   *rules.Outcome
}

func collect(passes []state.Pass, raised []rules.Outcome, code *ground.Code, past Past) ([]*claim, error) {
	var claims []*claim
	for number, pass := range passes {
		isDecisive := decisive(pass.Review)
		for i := range pass.Findings {
			c := newClaim(&pass.Findings[i], pass.Reviewer, number)
			c.Stale, c.given, c.Decisive = pass.Status == schemas.Stale, !pass.Earlier, isDecisive(pass.Findings[i])
			if pass.Bot != "" {
				c.Posted = pass.Findings[i].Posted
			}
			claims = append(claims, c)
		}
	}
	for i := range raised {
		rule := raised[i].RaisedID()
		c := newClaim(raised[i].Raised, schemas.Reviewer{Name: rule, Kind: schemas.KindPolicy}, len(passes))
		c.Rule, c.given, c.raise = rule, true, &raised[i]
		claims = append(claims, c)
	}

	var cited []schemas.Location
	for _, c := range claims {
		for _, location := range c.finding.Locations {
			if c.raise != nil {
				location.Path = code.FromRoot(location.Path)
			}
			cited = append(cited, location)
		}
	}
	places, err := code.Locate(cited)
	if err != nil {
		return nil, err
	}
	for _, c := range claims {
		count := len(c.finding.Locations)
		c.Locations, places = places[:count:count], places[count:]
	}
	fingerprint(claims, code)
	return claims, followPosted(claims, code, past)
}

func newClaim(f *schemas.Finding, by schemas.Reviewer, pass int) *claim {
	return &claim{finding: f, pass: pass, Source: schemas.Source{
		Reviewer: by.Name, Kind: by.Kind, ID: f.ID, Title: f.Title, Body: f.Body,
		Severity: f.Severity, OriginalSeverity: f.OriginalSeverity,
		Facts: f.Facts, Confidence: f.Confidence, Suppressed: f.Suppressed, Thread: f.Thread,
	}}
}

// fingerprint names each claim by what it says about which code, and not by its line, so that edits above it
// change nothing. Equal claims of one pass are numbered from the top of the file.
func fingerprint(claims []*claim, code *ground.Code) {
	byLine := slices.Clone(claims)
	slices.SortStableFunc(byLine, func(a, b *claim) int {
		return cmp.Compare(state.First(a.Locations).Line, state.First(b.Locations).Line)
	})
	type occurrence struct {
		pass    int
		content string
	}
	seen := map[occurrence]int{}
	for _, c := range byLine {
		place := state.First(c.Locations)
		text := code.Text(place)
		parts := []string{c.Reviewer, c.Rule, place.Path, text, strconv.FormatBool(c.Stale)}
		switch {
		case c.Posted != nil:
			parts = []string{c.Reviewer, c.Posted.Key}
		case c.Kind == schemas.KindTool && text != "":
			// A linter's numbers, such as a complexity, change while the issue stays.
			parts = append(parts, strings.Map(withoutDigits, c.Title))
		case state.Mechanical(c.Kind):
			parts = append(parts, c.Title)
		case text == "":
			parts = append(parts, c.Title, c.Body, strconv.Itoa(place.Line))
		default:
			parts = append(parts, c.Title, c.Body)
		}
		key := occurrence{c.pass, state.Hash(parts...)}
		if c.Fingerprint = key.content; seen[key] > 0 {
			c.Fingerprint = state.Hash(key.content, strconv.Itoa(seen[key]))
		}
		seen[key]++
	}
}

func withoutDigits(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}
