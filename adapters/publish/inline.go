package publish

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/render/markdown"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	// maxInline is how many findings get a thread. More would bury the change, and run into GitHub's limits.
	maxInline      = 50
	maxReplacement = 8000
)

// placed is a finding that can be shown on the diff.
type placed struct {
	finding string
	forge.Inline
}

// place picks the findings to show inline, in the report's order, which has the blockers first.
func place(report *schemas.Report, suggestions bool) []placed {
	hunks := map[string][]schemas.Span{}
	for _, file := range report.Change.Files {
		hunks[file.Path] = file.Hunks
	}
	var list []placed
	for _, f := range report.Findings {
		i := slices.IndexFunc(f.Locations, func(p schemas.Place) bool { return inOneHunk(p, hunks[p.Path]) })
		if i < 0 || f.Status != schemas.Open || f.Folded || botThread(f) != nil {
			continue
		}
		at := f.Locations[i]
		inline := forge.Inline{Path: at.Path, Line: at.Line, EndLine: max(at.Line, at.EndLine), OldSide: at.Side == schemas.SideOld}
		// A replacement is for the first location, and must not be one click from landing on other lines.
		inline.Body = findingBody(f, suggestions && i == 0 && !inline.OldSide && !f.Carried && at.Grounding != schemas.QuoteMissing)
		if list = append(list, placed{f.ID, inline}); len(list) == maxInline {
			break
		}
	}
	return list
}

func inOneHunk(p schemas.Place, hunks []schemas.Span) bool {
	if p.Line < 1 || slices.Contains([]schemas.Grounding{schemas.LineMissing, schemas.FileMissing, schemas.Ambiguous}, p.Grounding) {
		return false
	}
	return slices.ContainsFunc(hunks, func(h schemas.Span) bool {
		start, lines := h.NewStart, h.NewLines
		if p.Side == schemas.SideOld {
			start, lines = h.OldStart, h.OldLines
		}
		return start <= p.Line && max(p.Line, p.EndLine) < start+lines
	})
}

func findingHeader(f schemas.ReportFinding) string {
	if f.Blocking {
		return marker(findingMarker, f.ID, string(f.Severity), "blocks")
	}
	return marker(findingMarker, f.ID, string(f.Severity))
}

func findingBody(f schemas.ReportFinding, suggest bool) string {
	if !suggest || f.Fix == nil || f.Fix.Replacement == "" || len(f.Fix.Replacement) > maxReplacement {
		return findingHeader(f) + markdown.Comment(f, "")
	}
	code := strings.TrimSuffix(strings.ReplaceAll(f.Fix.Replacement, "\r\n", "\n"), "\n")
	// A suggestion is committed as it stands, so one that would need escaping is only shown.
	if text.Printable(code) != code || strings.Contains(code, markerStart) || strings.Contains(code, "```") {
		return findingBody(f, false)
	}
	return findingHeader(f) + markdown.Comment(f, "```suggestion\n"+code+"\n```")
}

// botThread is the thread in which a hosted bot has rated a finding highest, or nil.
func botThread(f schemas.ReportFinding) (posted *schemas.Posted) {
	rank := 0
	for _, source := range f.Sources {
		if source.Posted != nil && source.Posted.Thread != "" && source.Severity.Rank() > rank {
			posted, rank = source.Posted, source.Severity.Rank()
		}
	}
	return posted
}
