package sarif

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// maxBases ends a chain of uriBaseId that is a loop.
const maxBases = 32

// locationLink is a link to one of the result's own locations, which leads nowhere outside a SARIF viewer.
var locationLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\B\[([^\[\]]+)\]\(\d+\)`) })

func (r *reader) finding(res *result) schemas.Finding {
	var ref reference
	if res.Rule != nil {
		ref = *res.Rule
	}
	ref.ID, ref.Index = cmp.Or(res.RuleID, ref.ID), cmp.Or(ref.Index, res.RuleIndex)
	rule := r.rules.find(ref)
	f := schemas.Finding{
		Title: strings.TrimSpace(r.text(res.Message, rule)), Body: r.related(res.Related, rule), URL: rule.HelpURI,
		Locations: r.locations(res), Suppressed: whySuppressed(res), Facts: schemas.Facts{Rule: cmp.Or(ref.ID, rule.ID)},
	}
	if f.Title == "" && rule.Description != nil {
		f.Title = strings.TrimSpace(r.text(*rule.Description, rule))
	}
	if len(res.Related) > 0 {
		f.Title = locationLink().ReplaceAllString(f.Title, "$1")
	}
	f.Title = cmp.Or(strings.TrimSpace(f.Title), strings.TrimSpace(f.Rule), reading.NoMessage)
	level := r.level(res, rule)
	*r.budget -= len(f.Rule) + len(level)
	f.Severity, f.OriginalSeverity = reading.ToolSeverity(level)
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
	return cmp.Or(r.overrides[override{invocation, rule.descriptor}], rule.Configuration.Level, "warning")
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

func (r *reader) locations(res *result) []schemas.Location {
	var locations []schemas.Location
	for _, l := range res.Locations {
		if place := r.place(l); place.Path != "" {
			locations = append(locations, place)
		}
	}
	if len(locations) == 0 && res.Target != nil {
		return []schemas.Location{{Path: r.path(*res.Target)}}
	}
	return locations
}

func (r *reader) place(l location) schemas.Location {
	if l.Physical == nil {
		return schemas.Location{}
	}
	region := l.Physical.Region
	return schemas.Location{
		Path: r.path(l.Physical.Artifact), Line: int(region.StartLine),
		EndLine: reading.LastLine(int(region.StartLine), int(region.EndLine), int(region.EndColumn)),
	}
}

// related lists the related locations. They are not the finding's own, or they would bring it into scope.
func (r *reader) related(locations []location, rule rule) string {
	var items []string
	for _, l := range locations {
		place := r.place(l)
		if place.Path == "" {
			continue
		}
		item := "- " + place.Path
		if place.Line > 0 {
			item += fmt.Sprintf(":%d", place.Line)
		}
		if l.Message != nil {
			item += " " + r.text(*l.Message, rule)
		}
		items = append(items, item)
	}
	return strings.Join(items, "\n")
}

// path resolves an artifact's index and its chain of bases. The whole project, ".", is no path.
func (r *reader) path(a artifactLocation) string {
	if *r.budget < 0 {
		return ""
	}
	if a.URI == "" {
		a = at(r.Artifacts, a.Index).Location
	}
	path := reading.URIPath(a.URI)
	for range maxBases {
		base, known := r.Bases[a.Base]
		if !known || path == "" || isAbsolute(path) {
			break
		}
		if base.URI != "" {
			path = strings.TrimSuffix(reading.URIPath(base.URI), "/") + "/" + strings.TrimPrefix(path, "./")
		}
		a = base
	}
	if *r.budget -= len(path); path == "." || path == "./" || strings.HasSuffix(path, "/.") {
		return ""
	}
	return path
}

func isAbsolute(path string) bool {
	return path[0] == '/' || len(path) > 2 && path[1] == ':' && (path[2] == '/' || path[2] == '\\') || strings.Contains(path, "://")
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
