package sarif

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// locationLink is a link to one of the result's own locations, which leads nowhere outside a SARIF viewer.
var locationLink = regexp.MustCompile(`\B\[([^\[\]]+)\]\(\d+\)`)

func (r *reader) finding(res *result) schemas.Finding {
	var ref reference
	if res.Rule != nil {
		ref = *res.Rule
	}
	ref.ID, ref.Index = cmp.Or(res.RuleID, ref.ID), cmp.Or(ref.Index, res.RuleIndex)
	rule := r.rules.find(ref)
	locations, members := r.locations(res)
	f := schemas.Finding{
		Title: strings.TrimSpace(r.text(res.Message, rule)), Body: strings.Join(append(members, r.related(res.Related, rule)...), "\n"), URL: rule.HelpURI,
		Locations: locations, Suppressed: whySuppressed(res), Facts: schemas.Facts{Rule: cmp.Or(ref.ID, rule.ID)},
	}
	if len(res.Related) > 0 {
		f.Title = locationLink.ReplaceAllString(f.Title, "$1")
	}
	// The first of several lines is often a field, such as "Package: zlib".
	if rule.Description != nil && (f.Title == "" || strings.Contains(f.Title, "\n")) {
		if short := strings.TrimSpace(r.text(*rule.Description, rule)); short != "" {
			f.Title, f.Body = short, reading.Paragraphs(f.Title, f.Body)
		}
	}
	f.Title = cmp.Or(strings.TrimSpace(f.Title), strings.TrimSpace(f.Rule), reading.NoMessage)
	level := r.level(res, rule)
	*r.budget -= len(f.Rule) + len(level)
	f.Severity, f.OriginalSeverity = reading.ToolSeverity(level)
	markSecurity(&f, res.Properties, rule.Properties)
	if strings.EqualFold(res.BaselineState, "unchanged") {
		f.Origin = "pre-existing"
	}
	f.Fix = r.fix(res.Fixes, f.Locations, rule)
	return reading.Fit(f)
}

// level follows the specification: the result's own, then the invocation's override, the rule's default, and warning.
func (r *reader) level(res *result, rule rule) string {
	if res.Level != "" {
		return res.Level
	}
	switch strings.ToLower(res.Kind) {
	case "pass", "notapplicable", "informational", "review", "open":
		return "none"
	}
	invocation := -1
	if res.Provenance.Invocation != nil {
		invocation = *res.Provenance.Invocation
	} else if len(r.Invocations) == 1 {
		invocation = 0
	}
	return r.rules.level(invocation, rule)
}

// whySuppressed says why the tool itself does not count a result, or returns "".
func whySuppressed(res *result) string {
	switch strings.ToLower(res.Kind) {
	case "pass", "notapplicable", "informational":
		return "the result's kind is " + res.Kind + ", which is not a problem"
	}
	if strings.EqualFold(res.BaselineState, "absent") {
		return "the result was in the baseline and is now absent"
	}
	for _, s := range res.Suppressions {
		if !strings.EqualFold(cmp.Or(s.Status, s.State, "accepted"), "accepted") {
			continue
		}
		if strings.EqualFold(s.Kind, "inSource") {
			return cmp.Or(strings.TrimSpace(s.Justification), "suppressed in the source")
		}
		return cmp.Or(strings.TrimSpace(s.Justification), "suppressed outside the source")
	}
	return ""
}

// fix takes the first fix, since several are alternatives.
func (r *reader) fix(fixes []fix, locations []schemas.Location, rule rule) *schemas.Fix {
	if len(fixes) == 0 {
		return nil
	}
	var first schemas.Location
	if len(locations) > 0 {
		first = locations[0]
	}
	parts := []string{""}
	if fixes[0].Description != nil {
		parts[0] = r.text(*fixes[0].Description, rule)
	}
	for _, change := range fixes[0].Changes {
		path := r.path(change.Artifact)
		if path != first.Path && path != "" {
			parts = append(parts, "In "+path+":")
		}
		for _, replacement := range change.Replacements {
			d := replacement.Deleted
			edit := reading.Edit{Line: int(d.StartLine), Column: int(d.StartColumn), EndLine: int(d.EndLine), EndColumn: int(d.EndColumn), Text: replacement.Inserted.Text}
			if text, whole := edit.Replacement(first); whole && path == first.Path && len(fixes[0].Changes) == 1 && len(change.Replacements) == 1 {
				return &schemas.Fix{Text: parts[0], Replacement: text}
			}
			parts = append(parts, edit.String())
		}
	}
	return &schemas.Fix{Text: reading.Paragraphs(parts...)}
}
