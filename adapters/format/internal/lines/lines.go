// Package lines reads what compilers and linters print for people: a place and a message, among the code that they
// show, their notes and their summaries.
package lines

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxLines = 1_000_000
	// maxWidth is how much of a line is read. A tool may echo a minified file.
	maxWidth = 4096
	maxNotes = 40
)

// Detect reports whether a text is a tool's output and nothing else. A written review may cite file:line too, and its
// findings must not be left out as a tool's are, so one line of prose is enough to say no. The exception is
// a tool that failed, whose words must not pass as a review's nits.
func Detect(data []byte) bool {
	if bytes.HasPrefix(data, []byte("{")) {
		return false // JSON can be one long line, which the patterns are slow on
	}
	if bytes.HasPrefix(data, []byte("::error ")) || bytes.HasPrefix(data, []byte("::warning ")) {
		return true
	}
	s := scanner{strict: true}
	s.scan(split(data))
	if (s.foreign && len(s.results) > 0 && s.results[0].column > 0 && s.results[0].level != "" || isFailedRun(data)) && Read(data)[0].Status == schemas.Failed {
		return true
	}
	return !s.foreign && (s.said || slices.ContainsFunc(s.results, func(r result) bool {
		return r.column > 0 || r.level != "" || r.rule != ""
	}))
}

// isFailedRun reports whether a text starts as a crash does or ends as a failed run of tests does. In Markdown,
// that is a reviewer's quote.
func isFailedRun(data []byte) bool {
	const edge = 500
	if slices.ContainsFunc([]string{"```", "\n## ", "\n**"}, func(mark string) bool { return bytes.Contains(data, []byte(mark)) }) {
		return false
	}
	return crashStart.MatchString(string(data[:min(len(data), edge)])) || slices.ContainsFunc(split(data[max(len(data)-edge, 0):]), failedTotal.MatchString)
}

// Read reads a tool's output. An empty one is clean.
func Read(data []byte) []schemas.Review {
	var s scanner
	s.scan(split(data))
	return s.review()
}

func split(data []byte) []string { return strings.SplitN(reading.PastedText(data), "\n", maxLines+1) }

type scanner struct {
	strict   bool // stop at the first foreign line
	results  []result
	problems []schemas.Problem
	// taken holds the lines that an errorformat has read.
	taken map[string]bool

	block    block
	heading  result // the place that a line gave for the results below it
	indented bool   // the last result was

	said, foreign, stopped bool            // a line said that all is well, was no tool's, or said that the tool gave up
	first                  schemas.Problem // what to say if nothing was read
	consequence            *schemas.Problem
	counted                int // the errors that a summary counts
}

// block says what the lines since the last blank one belong to.
type block int

const (
	nothing block = iota
	aResult
	aRemark
)

func (s *scanner) scan(lines []string) {
	if len(lines) > maxLines {
		s.foreign, s.problems = true, append(s.problems, reading.Lostf(0, "more than the limit of %d lines; split the report", maxLines))
		return
	}
	at := func(i int) string {
		if i >= len(lines) {
			return ""
		}
		return strings.TrimRight(strings.ToValidUTF8(lines[i][:min(len(lines[i]), maxWidth)], "\ufffd"), " \t\r")
	}
	for i := 0; i < len(lines) && (!s.strict || !s.foreign); i++ {
		line, next := at(i), at(i+1)
		switch {
		case line == "":
			s.block = nothing
			continue
		case s.first.Line == 0:
			s.first = reading.Problemf(i+1, "the text has no result such as file:line:col: message, and is no clean run's: it starts with %s", reading.Quote(line))
		}
		if !s.taken[line] && !s.result(line, next) {
			s.remark(line, next, i+1)
		}
	}
}

func isIndented(line string) bool { return line[0] == ' ' || line[0] == '\t' }

// result takes a line that starts a result, or that gives the place of those that follow.
func (s *scanner) result(line, next string) bool {
	if isIndented(line) {
		return s.indentedResult(line)
	}
	r, whole := parseLine(line)
	// Code that a tool shows above a marker can look like a result, as s[a:3: 4] does.
	isCode := (marker.MatchString(next) || shellMark.MatchString(next)) && s.block != nothing && r.level == "" && path.Ext(r.path) == ""
	switch {
	case whole && !isCode:
	case r.fill(arrow, next):
		r.message = line
		r.splitMessage()
		if r.message == line && (strings.HasPrefix(line, "help: ") || strings.HasPrefix(line, "info: ")) {
			return false
		}
	case r.fill(shellPlace, line):
		s.heading, s.block = r, aRemark
		return true
	case listed.MatchString(next):
		s.heading, s.block = result{path: strings.TrimSuffix(line, ":")}, aRemark
		return true
	case strings.HasPrefix(strings.TrimSpace(next), line+":") && isIndented(next):
		s.block = aRemark // Pyright names the file above its results, and in each
		return true
	case r.fill(unformatted(), line):
		r.message, r.level, r.category = "The formatter would change this file", "error", "format"
	case failedTest.MatchString(line):
		r = result{message: failedTest.FindStringSubmatch(line)[1] + " failed", level: "error", category: schemas.TestFailure}
	case s.heading.line > 0 && shellMark.MatchString(line):
		return s.indentedResult(line)
	case s.heading.line > 0 && shellMark.MatchString(next):
		return true
	default:
		return false
	}
	s.add(r, line)
	return true
}

func (s *scanner) indentedResult(line string) bool {
	r := s.heading
	if r.path != "" && (r.fill(listed, line) || r.fill(shellMark, line)) {
		s.add(r, line)
		return true
	}
	// Below a result that is not indented, it is a related place or a test's log.
	r, ok := parseLine(strings.TrimSpace(line))
	ok = ok && (r.column > 0 || r.level != "") && (s.block != aResult || s.indented) && !strings.HasPrefix(r.path, "from ")
	switch {
	case ok && r.level == "" && len(s.results) > 0 && strings.HasPrefix(s.results[len(s.results)-1].rule, "TS"):
		s.block = aResult // tsc sets a related place apart with a blank line
		s.note(strings.TrimSpace(line))
	case ok:
		s.add(r, line)
	}
	return ok
}

func (s *scanner) add(r result, line string) {
	s.foreign = s.foreign || rating.MatchString(r.message) || prose.MatchString(r.path) && strings.Contains(r.path, " ") && !strings.ContainsAny(r.path, `/\`)
	s.stopped = s.stopped || stopped.MatchString(line)
	// A compiler's note explains the result before it. One with a rule is a result, as ShellCheck's are.
	if r.level == "note" && r.rule == "" && len(s.results) > 0 {
		s.block = aResult
		s.note(line)
		return
	}
	s.results, s.block, s.indented = append(s.results, r), aResult, isIndented(line)
}

// note adds a line to the last result's body.
func (s *scanner) note(line string) {
	last := &s.results[len(s.results)-1]
	if len(last.body) < maxNotes {
		last.body = append(last.body, line)
	}
	if last.category == schemas.TestFailure && last.path == "" {
		if logged, ok := parseLine(strings.TrimSpace(line)); ok {
			last.path, last.line = logged.path, logged.line
		}
	}
}

// remark takes a line that is no result.
func (s *scanner) remark(line, next string, number int) {
	switch {
	case marker.MatchString(line), len(s.results) > 0 && marker.MatchString(next):
	case s.block == aResult && (isIndented(line) || context.MatchString(line) || strings.HasPrefix(line, "help: ")):
		// The report shows the code itself, and masks the secrets in it.
		if text := strings.TrimSpace(line); !context.MatchString(text) && !arrow.MatchString(line) && !clean.MatchString(line) {
			s.note(text)
		}
	case clean.MatchString(line):
		s.said = true
	case failedTotal.MatchString(line):
		s.problems, s.block = append(s.problems, reading.Lostf(number, "tests failed: %s; to list them, have the runner write JUnit XML", reading.Quote(line))), aRemark
	case consequence.MatchString(line):
		s.consequence, s.block = new(reading.Lostf(number, "the tool failed, but gave no error that could be read: %s", reading.Quote(line))), aRemark
	case chatter.MatchString(line):
		s.block = aRemark
	case crash.MatchString(line):
		s.problems, s.block = append(s.problems, reading.Problemf(number, "the tool failed: %s", reading.Quote(line))), aRemark
	case unread.MatchString(line):
		s.foreign, s.problems = true, append(s.problems, reading.Lostf(number, "this looks like a result, and cannot be read: %s; give an errorformat for it", reading.Quote(line)))
	default:
		ownWords := !isIndented(line) && s.heading.line == 0
		s.foreign = s.foreign || s.block == nothing || ownWords && prose.MatchString(line)
		if ownWords && gaveUp.MatchString(line) {
			s.problems = append(s.problems, reading.Problemf(number, "the tool failed: %s", reading.Quote(line)))
		} else if ownWords && s.consequence == nil && doubt.MatchString(line) {
			s.consequence = new(reading.Lostf(number, "the tool may have failed, and gave no error that could be read: %s", reading.Quote(line)))
		}
	}
	s.stopped = s.stopped || stopped.MatchString(line)
	if m := errorCount.FindStringSubmatch(line); m != nil && !strings.Contains(line, "fixed") {
		count, _ := strconv.Atoi(m[1])
		s.counted = max(s.counted, count)
	}
}

func (s *scanner) review() []schemas.Review {
	review := reading.Tool()
	hasErrors := false
	for _, r := range s.results {
		f := r.finding()
		if f.Severity != schemas.Suggestion {
			hasErrors = true
			if s.stopped && f.Category == "" {
				f.Category = schemas.BuildFailure
			}
		}
		review.Findings = append(review.Findings, f)
	}
	reading.Fail(&review, s.problems...)
	switch {
	case len(s.problems) > 0:
	case s.consequence != nil && !hasErrors:
		reading.Fail(&review, *s.consequence)
	case s.counted > len(s.results):
		reading.Fail(&review, reading.Lostf(0, "the tool counts %d results, but %d were read; have it write SARIF, or give an errorformat", s.counted, len(s.results)))
	case len(s.results) == 0 && s.first.Line > 0 && (!s.said || s.foreign):
		reading.Fail(&review, s.first)
	}
	return []schemas.Review{review}
}
