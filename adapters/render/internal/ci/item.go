// Package ci writes the formats that CI systems and code scanners read.
package ci

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/render/markdown"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	tool = "reviewctl"
	// maxBody keeps a message within every consumer's limit, at four bytes a character and with escapes.
	maxBody = 4000
	// maxRelated makes, with the first, the 100 locations that code scanning keeps. It refuses a log with over 1,000.
	maxRelated = 99
)

type level string

const (
	levelError   level = "error"
	levelWarning level = "warning"
	levelNote    level = "note"
)

// object is a JSON object.
type object = map[string]any

// item is what a consumer is told of one finding, or of a verdict that no finding accounts for.
type item struct {
	finding      view.Finding // nil for a verdict
	id, rule     string
	url          string // a web address that tells more
	level        level
	title, plain string
	at           anchor
	elsewhere    string // where the finding is, when at is only near it
}

// anchor is lines of the changed tree. It may lack the lines, or the path too.
type anchor struct {
	path      string
	line, end int
	exact     bool
}

// report adds to a report what is needed to place its findings.
type report struct {
	view.Report
	files    map[string]*schemas.FileSummary
	fallback anchor // the place of an item that has none
}

func newReport(r *schemas.Report) report {
	out := report{Report: view.Of(r), files: map[string]*schemas.FileSummary{}, fallback: anchor{path: "."}}
	if r.Change == nil {
		return out
	}
	for i := range r.Change.Files {
		file := &r.Change.Files[i]
		out.files[file.Path] = file
		if out.fallback.path == "." && file.Status != schemas.FileDeleted {
			out.fallback.path = file.Path
			if len(file.Hunks) > 0 {
				out.fallback.line = file.Hunks[0].NewStart
			}
		}
	}
	return out
}

// items returns the open findings, blockers first. Closed and folded ones are left out, because these
// consumers ignore suppressions. A verdict that fails with no blocker becomes an error of its own.
func (r report) items() []item {
	var items []item
	if r.Verdict != schemas.Merge && len(r.Blockers) == 0 {
		title := "The verdict is " + string(r.Verdict) + ", which is not a pass"
		items = append(items, item{
			id: string(r.Verdict), rule: tool + "/" + string(r.Verdict), level: levelError,
			title: title, plain: text.Clip(strings.Join(r.Causes(), "\n"), maxBody),
		})
	}
	for _, f := range r.Shown() {
		items = append(items, r.item(f))
	}
	return items
}

func (r report) item(f view.Finding) item {
	it := item{
		finding: f, id: f.ID, rule: ruleCode(f.Rule), level: levelNote,
		url: view.WebURL(f.URL), title: text.Line(f.Title), at: r.anchor(f),
	}
	if f.Blocking {
		it.level = levelError
	} else if f.Severity != schemas.Suggestion {
		it.level = levelWarning
	}
	if !it.at.exact {
		it.elsewhere = "About the change as a whole."
		if len(f.Locations) > 0 {
			it.elsewhere = "At " + text.Line(view.FirstPlace(f)) + "."
		}
	}
	var fix string
	if f.Fix != nil && f.Fix.Text != "" {
		fix = "Fix: " + text.Clip(f.Fix.Text, maxBody)
	}
	var notes []string
	for _, step := range view.Decisions(f) {
		notes = append(notes, view.Decision(step))
	}
	if dispute := view.Dispute(f); dispute != "" {
		notes = append(notes, dispute, view.HowToDecline(f, strconv.Quote))
	}
	notes = append(notes, view.Join(", raised by ", "Finding "+f.ID, view.Credit(f))+".")
	it.plain = text.Printable(view.Join("\n\n", it.elsewhere, text.Clip(f.Body, maxBody), fix, text.Clip(strings.Join(notes, "\n"), maxBody)))
	return it
}

// ruleCode keeps of a rule's id what is harmless as markup, since reviewdog posts it without escaping.
func ruleCode(rule string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("./_-:", r) {
			return r
		}
		return '-'
	}, strings.TrimPrefix(rule, "@")), "review")
}

// logLine is the item as a compiler would print it.
func (it item) logLine() string {
	return view.Inert(text.Line(view.Join(": ", view.At(it.at.path, it.at.line), string(it.level), it.title)))
}

// anchor places a finding in the changed tree. Removed lines are placed at the hunk that removed them.
func (r report) anchor(f view.Finding) anchor {
	if len(f.Locations) == 0 {
		return anchor{}
	}
	p := f.Locations[0]
	switch {
	case !exists(p):
		return anchor{path: p.Path}
	case p.Side != schemas.SideOld:
		return anchor{path: p.Path, line: p.Line, end: max(p.Line, p.EndLine), exact: true}
	}
	if file := r.files[p.Path]; file != nil {
		for _, hunk := range file.Hunks {
			if offset := p.Line - hunk.OldStart; offset >= 0 && offset < hunk.OldLines && hunk.NewLines > 0 {
				line := hunk.NewStart + min(offset, hunk.NewLines-1)
				return anchor{path: p.Path, line: line, end: line}
			}
		}
	}
	return anchor{path: p.Path}
}

func exists(p schemas.Place) bool {
	return p.Grounding != schemas.FileMissing && p.Grounding != schemas.Ambiguous && p.Grounding != schemas.LineMissing
}

// somewhere is an item's anchor, for a consumer that demands a path and a line.
func (r report) somewhere(it item) anchor {
	at := it.at
	if at.path == "" {
		at = r.fallback
	}
	at.line = max(at.line, 1)
	at.end = max(at.end, at.line)
	return at
}

// markdown is the item for a consumer that posts it on a forge.
func (it item) markdown() string {
	if it.finding == nil {
		return view.Join("\n\n", it.title+".", markdown.Inline(strings.ReplaceAll(it.plain, "\n", "; ")))
	}
	return view.Join("\n\n", markdown.Finding(*it.finding), markdown.Inline(it.elsewhere))
}

// replacement returns the text that takes the place of the item's whole lines.
func (it item) replacement() (string, bool) {
	if it.finding == nil || it.finding.Fix == nil || it.finding.Fix.Replacement == "" || !it.at.exact || it.at.line == 0 ||
		it.finding.Locations[0].Grounding == schemas.QuoteMissing {
		return "", false
	}
	return strings.TrimSuffix(it.finding.Fix.Replacement, "\n"), true
}

// related returns the item's further places that exist in the changed tree.
func (it item) related() []anchor {
	if it.finding == nil || len(it.finding.Locations) < 2 {
		return nil
	}
	var anchors []anchor
	for _, p := range it.finding.Locations[1:] {
		if p.Side != schemas.SideOld && p.Line > 0 && exists(p) && len(anchors) < maxRelated {
			anchors = append(anchors, anchor{path: p.Path, line: p.Line, end: max(p.Line, p.EndLine)})
		}
	}
	return anchors
}
