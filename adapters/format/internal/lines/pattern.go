package lines

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewdog/errorformat"
	"github.com/reviewdog/errorformat/fmts"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// Format is a compiled errorformat.
type Format struct {
	compiled *errorformat.Errorformat
	named    bool
}

// IsNamed reports whether errorformat defines a format of that name.
func IsNamed(name string) bool { return fmts.DefinedFmts()[name] != nil }

// Compile takes the name of one of errorformat's formats, or patterns, one on each line.
func Compile(spec string) (format Format, err error) {
	patterns := slices.DeleteFunc(strings.Split(spec, "\n"), func(pattern string) bool { return pattern == "" })
	if format.named = IsNamed(spec); format.named {
		patterns = fmts.DefinedFmts()[spec].Errorformat
	} else if !strings.Contains(spec, "%m") && !strings.Contains(spec, "%f") {
		return format, fmt.Errorf("%s is neither a named errorformat nor a pattern with %%f or %%m", reading.Quote(spec))
	}
	defer func() {
		if recover() != nil { // the library reads past the end of a pattern such as "%f%"
			err = errors.New("it ends within a % item")
		}
		if err != nil {
			err = fmt.Errorf("the errorformat %s is invalid: %w", reading.Quote(spec), err)
		}
	}()
	format.compiled, err = errorformat.NewErrorformat(patterns)
	return format, err
}

// Read reads a tool's output by the patterns. Lines that they pass over are read as any tool's, since a pattern that
// ends in %-G%.%# would else hide a crash, or a result in a shape that is newer than the pattern.
func (f Format) Read(data []byte) []schemas.Review {
	lines := split(data)
	if len(lines) > maxLines {
		return Read(data)
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line[:min(len(line), maxWidth)], " \t\r") // the library stops at a long line, in silence
	}
	s := scanner{taken: map[string]bool{}}
	var found []result
	for entries := f.compiled.NewScanner(strings.NewReader(strings.Join(lines, "\n"))); entries.Scan(); {
		e := entries.Entry()
		if !e.Valid || e.Lnum == 0 && (f.named && e.Filename == "" || crash.MatchString(e.Lines[0]) || clean.MatchString(e.Lines[0])) {
			continue
		}
		found = append(found, resultOf(e))
		for _, line := range e.Lines {
			s.taken[line] = line == e.Lines[0] || !crash.MatchString(line)
		}
	}
	if f.named {
		// A named format cannot read a path with a space, and seldom keeps the rule.
		var general scanner
		if general.scan(lines); len(general.results) > 0 && len(general.results) >= len(found) {
			return general.review()
		}
	}
	s.scan(lines)
	s.results = append(found, s.results...)
	s.said = s.said || len(found) == 0 && f.ignoresAll(lines)
	s.foreign = s.foreign && !f.ignoresAll(lines)
	return s.review()
}

// ignoresAll reports whether a user's patterns name every line, and not by matching whatever there is.
func (f Format) ignoresAll(lines []string) bool {
	for _, line := range lines {
		names := func(e *errorformat.Efm) bool { return e.Match(line) != nil && e.Match("\x00") == nil }
		if line != "" && (f.named || !slices.ContainsFunc(f.compiled.Efms, names)) {
			return false
		}
	}
	return true
}

func resultOf(e *errorformat.Entry) result {
	r := result{path: e.Filename, line: e.Lnum, endLine: e.EndLnum, column: e.Col}
	first, rest, _ := strings.Cut(e.Text, "\n")
	r.message, r.body = cmp.Or(first, e.Lines[0]), []string{rest}
	r.splitMessage()
	if e.Type != 0 {
		r.level = string(e.Type)
	}
	if e.Nr > 0 && r.rule == "" {
		r.rule = fmt.Sprint(e.Nr)
	}
	return r
}
