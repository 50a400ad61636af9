// Package coverage reads which lines tests reached: Go's profiles, LCOV and Cobertura.
package coverage

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// maxLines bounds the lines that a report may name, since one of Go's blocks can name any number.
const maxLines = 10_000_000

// profile says of each file's lines whether any test reached them.
type profile struct {
	files map[string]map[int]bool
	count int
}

func (p *profile) add(file string, first, last int, reached bool) {
	if p.count += max(last-first+1, 0); p.count > maxLines {
		return
	}
	if p.files == nil {
		p.files = map[string]map[int]bool{}
	}
	if p.files[file] == nil {
		p.files[file] = map[int]bool{}
	}
	for line := max(first, 1); line <= last; line++ {
		p.files[file][line] = p.files[file][line] || reached
	}
}

func (p *profile) review() []schemas.Review {
	switch {
	case p.count > maxLines:
		return failf(0, "more than the limit of %d lines; split the report", maxLines)
	case len(p.files) == 0:
		return failf(0, "the coverage report has no lines, so no test was measured")
	}
	review := reading.Tool()
	review.Purpose = schemas.Measurement
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		file := schemas.TestedFile{Path: text.Clip(name, reading.MaxPath)}
		for _, line := range slices.Sorted(maps.Keys(p.files[name])) {
			if p.files[name][line] {
				file.Reached = append(file.Reached, line)
			} else {
				file.Missed = append(file.Missed, line)
			}
		}
		review.TestCoverage = append(review.TestCoverage, file)
	}
	return []schemas.Review{review}
}

func failf(line int, format string, args ...any) []schemas.Review {
	return reading.FailedTool(reading.Problemf(line, format, args...))
}

var (
	goMode  = regexp.MustCompile(`^\s*mode: (?:set|count|atomic)\s*(?:\n|$)`)
	goBlock = regexp.MustCompile(`^(.+):(\d{1,9})\.\d+,(\d{1,9})\.\d+ (\d+) (\d+)$`)
)

// DetectGo reports whether a text is what `go test -coverprofile` writes.
func DetectGo(data []byte) bool { return goMode.Match(data) }

// ReadGo reads one or more of Go's profiles.
func ReadGo(data []byte) []schemas.Review {
	var p profile
	number := 0
	for line := range bytes.Lines(data) {
		if number, line = number+1, bytes.TrimSpace(line); len(line) == 0 || goMode.Match(line) {
			continue
		}
		m := goBlock.FindStringSubmatch(string(line))
		if m == nil {
			return failf(number, "not a block of Go's coverage profile: %s", reading.Quote(string(line)))
		}
		first, _ := strconv.Atoi(m[2])
		last, _ := strconv.Atoi(m[3])
		if m[4] != "0" {
			// As an absolute path, the import path is matched by its end.
			p.add(path.Join("/", m[1]), first, last, m[5] != "0")
		}
	}
	return p.review()
}

var (
	lcovStart = regexp.MustCompile(`^\s*(?:TN:.*\s*)?SF:`)
	lcovLine  = regexp.MustCompile(`^DA:(\d{1,9}),(-?[\d.e+]+)(?:,.*)?$`)
	lcovOther = regexp.MustCompile(`^(?:$|#|(?:TN|VER|FN[A-Z]*|BR[A-Z]+|MC[A-Z]+|L[FH]):)`)
)

// DetectLCOV reports whether a text is an LCOV tracefile.
func DetectLCOV(data []byte) bool { return lcovStart.Match(data) }

// ReadLCOV reads a tracefile.
func ReadLCOV(data []byte) []schemas.Review {
	var p profile
	number, file := 0, ""
	for raw := range bytes.Lines(data) {
		number++
		line := string(bytes.TrimSpace(raw))
		switch m := lcovLine.FindStringSubmatch(line); {
		case m != nil && file != "":
			at, _ := strconv.Atoi(m[1])
			hits, _ := strconv.ParseFloat(m[2], 64)
			p.add(file, at, at, hits > 0)
		case strings.HasPrefix(line, "SF:"):
			file = line[len("SF:"):]
		case line == "end_of_record":
			file = ""
		case !lcovOther.MatchString(line):
			return failf(number, "not a line of an LCOV record: %s", reading.Quote(line))
		}
	}
	if file != "" {
		return failf(number, "the report is cut off: its last record has no end_of_record")
	}
	return p.review()
}

// DetectCobertura reports whether a text is Cobertura's XML.
func DetectCobertura(data []byte) bool { return reading.XMLRoot(data) == "coverage" }

// ReadCobertura reads one report. Its paths start at its source, if it names only one.
func ReadCobertura(data []byte) []schemas.Review {
	var doc struct {
		Sources []string `xml:"sources>source"`
		Classes []struct {
			File  string `xml:"filename,attr"`
			Lines []struct {
				Number int     `xml:"number,attr"`
				Hits   float64 `xml:"hits,attr"`
			} `xml:"lines>line"`
		} `xml:"packages>package>classes>class"`
	}
	if problem := reading.UnmarshalXML(data, &doc); problem != nil {
		return reading.FailedTool(*problem)
	}
	var p profile
	for _, class := range doc.Classes {
		file := strings.ReplaceAll(class.File, `\`, "/")
		if len(doc.Sources) == 1 && !path.IsAbs(file) && !strings.Contains(file, ":/") {
			file = path.Join(strings.ReplaceAll(strings.TrimSpace(doc.Sources[0]), `\`, "/"), file)
		}
		for _, line := range class.Lines {
			if class.File == "" || line.Number < 0 || line.Number > schemas.MaxLine {
				return failf(0, "a <class> has no filename, or a line that no file can have")
			}
			p.add(file, line.Number, line.Number, line.Hits > 0)
		}
	}
	return p.review()
}
