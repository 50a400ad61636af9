package schemas

import (
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// The bounds of #Name, #Path, #Text and a finding's locations.
const (
	maxName      = 300
	maxPath      = 4096
	maxText      = 65536
	maxLocations = 50
)

// linterResults returns a copy of a tool's findings if all are as the readers of linters' formats build them. There
// can be tens of thousands, so CUE judges such findings in tests and not in each run. Any other goes to CUE.
func linterResults(r Review) ([]Finding, bool) {
	if r.Reviewer.Kind != KindTool || len(r.Findings) == 0 {
		return nil, false
	}
	results := slices.Clone(r.Findings)
	for i, f := range results {
		if !isLinterResult(f) {
			return nil, false
		}
		if results[i].Locations = slices.Clone(f.Locations); f.Fix != nil {
			results[i].Fix = new(*f.Fix)
		}
	}
	return results, true
}

func isLinterResult(f Finding) bool {
	// Listing the fields that are checked keeps one that is added later from passing unchecked.
	checked := Finding{
		ID: f.ID, Title: f.Title, Body: f.Body, Severity: f.Severity, OriginalSeverity: f.OriginalSeverity,
		Facts: Facts{Category: f.Category, Rule: f.Rule, Secret: f.Secret}, URL: f.URL, Suppressed: f.Suppressed,
	}
	if f.Secret && f.Impact == "security" {
		checked.Impact = f.Impact
	}
	if f.Fix != nil {
		checked.Fix = &Fix{Text: f.Fix.Text, Diff: f.Fix.Diff, Replacement: f.Fix.Replacement}
		if !fitBytes(maxText, f.Fix.Text, f.Fix.Diff, f.Fix.Replacement) {
			return false
		}
	}
	for _, l := range f.Locations {
		if l.Path == "" || !fitBytes(maxPath, l.Path) || !fitBytes(maxText, l.Quote) || min(l.Line, l.EndLine) < 0 || max(l.Line, l.EndLine) > MaxLine {
			return false
		}
		checked.Locations = append(checked.Locations, Location{Path: l.Path, Line: l.Line, EndLine: l.EndLine, Quote: l.Quote})
	}
	return reflect.DeepEqual(f, checked) && f.Severity.Rank() > 0 && strings.TrimSpace(f.Title) != "" && len(f.Locations) <= maxLocations &&
		fitNames(f.ID, f.Title, f.OriginalSeverity, f.Category, f.Rule) && fitBytes(maxPath, f.URL) && fitBytes(maxText, f.Body, f.Suppressed)
}

func fitBytes(limit int, texts ...string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return len(text) > limit || !utf8.ValidString(text) })
}

func fitNames(texts ...string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return utf8.RuneCountInString(text) > maxName || !utf8.ValidString(text) })
}
