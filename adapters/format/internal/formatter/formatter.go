// Package formatter reads the unified diff that a formatter prints. Each run of changed lines is a finding.
package formatter

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

var (
	start   = regexp.MustCompile(`^\s*(?:diff .*\n|\S+\n)?--- (?:[^a/]|a[^/]|/[^d]).*\n\+\+\+ .+\n@@ -\d`)
	header  = regexp.MustCompile(`(?m)^(--- .*\n)\+\+\+ `)
	between = regexp.MustCompile(`^(?:[-+ @\\]|diff |index |\r?$|would reformat |Oh no!|\d+ files? |Would fix )`)
	clean   = regexp.MustCompile(`^(?:All done!|\d+ files? (?:already formatted|(?:would be )?left unchanged\.?)\s*$|\s*$)`)
)

// Detect reports whether a text is a diff that git did not write. One of git's may be the change itself, given by
// mistake, so it has to be declared.
func Detect(data []byte) bool { return start.Match(reading.Uncoloured(data[:min(len(data), 16<<10)])) }

// Read reads a diff from the change's files to the formatted ones. An empty one is clean.
func Read(data []byte) []schemas.Review {
	data = reading.Uncoloured(data)
	if !bytes.HasSuffix(data, []byte("\n")) {
		data = append(data, '\n')
	}
	files, _, err := gitdiff.Parse(bytes.NewReader(data))
	if err != nil {
		return reading.FailedTool(reading.Lostf(0, "the diff is damaged or cut off: %v", strings.TrimPrefix(err.Error(), "gitdiff: ")))
	}
	review := reading.Tool()
	hunks := 0
	for _, file := range files {
		for _, hunk := range file.TextFragments {
			hunks++
			review.Findings = append(review.Findings, findings(strings.TrimSuffix(file.NewName, ".orig"), hunk)...)
		}
	}
	// The library passes over what it does not know, such as the formatter's complaint about a file.
	lines := strings.Split(string(data), "\n")
	for i, line := range lines[:len(lines)-1] {
		namesFile := strings.HasPrefix(lines[i+1], "--- ") && !strings.Contains(line, " ")
		if !clean.MatchString(line) && (len(files) == 0 || !between.MatchString(line) && !namesFile) {
			reading.Fail(&review, reading.Lostf(i+1, "this is no part of a diff, so the formatter may have failed: %s", reading.Quote(line)))
			break
		}
	}
	if bytes.Count(data, []byte("\n@@ ")) != hunks || len(header.FindAllIndex(data, -1)) > len(files) {
		reading.Fail(&review, reading.Lostf(0, "the diff is damaged or cut off: some of its hunks cannot be read"))
	}
	return []schemas.Review{review}
}

func findings(path string, hunk *gitdiff.TextFragment) []schemas.Finding {
	var all []schemas.Finding
	line, lines := int(hunk.OldPosition), hunk.Lines
	for i := 0; i < len(lines); {
		if lines[i].Op == gitdiff.OpContext {
			i, line = i+1, line+1
			continue
		}
		end, removed := i, 0
		for ; end < len(lines) && lines[end].Op != gitdiff.OpContext; end++ {
			if lines[end].Op == gitdiff.OpDelete {
				removed++
			}
		}
		// A replacement needs lines to replace, and some text, so it may have to take in those beside it.
		from, to := i, end
		if removed == 0 || replacement(lines[from:to]) == "" {
			from, to = max(i-1, 0), min(end+1, len(lines))
		}
		first := line - (i - from)
		all = append(all, finding(schemas.Location{Path: path, Line: first, EndLine: line + removed + (to - end) - 1}, lines[from:to]))
		i, line = end, line+removed
	}
	return all
}

func replacement(lines []gitdiff.Line) string {
	var text strings.Builder
	for _, line := range lines {
		if line.New() {
			text.WriteString(line.Line)
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func finding(at schemas.Location, lines []gitdiff.Line) schemas.Finding {
	f := schemas.Finding{
		Title: "The formatter would change these lines", Locations: []schemas.Location{at},
		Facts: schemas.Facts{Category: "format"}, Fix: &schemas.Fix{Text: "Run the formatter."},
	}
	if at.EndLine >= at.Line && at.Line > 0 {
		f.Fix.Replacement = strings.ToValidUTF8(replacement(lines), "\ufffd")
	}
	f.Severity, f.OriginalSeverity = reading.ToolSeverity("error")
	return reading.Fit(f)
}
