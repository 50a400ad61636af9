// Package gotest reads what `go test -json` prints. Each test or package that failed is a finding.
package gotest

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxOutput = 16 << 10

type event struct {
	Action, Package, Test, Output string
	ImportPath, FailedBuild       string
}

// subject is a test, or a package when test is empty.
type subject struct{ pkg, test string }

type reader struct {
	review    schemas.Review
	output    map[subject][]byte
	running   map[string]bool  // packages
	explained map[subject]bool // a test within it failed
	ran       bool
}

var start = regexp.MustCompile(`^(?:go: .*\n)*\s*\{"(?:Time|Action|ImportPath|Package)": ?"(?:.*"Action": ?")?(?:start|run|output|build-output|build-fail|pass|fail|skip)"`)

// Detect reports whether a text starts with an event.
func Detect(data []byte) bool { return start.Match(data[:min(len(data), 64<<10)]) }

// Read reads the events of one or more runs.
func Read(data []byte) []schemas.Review {
	r := reader{review: reading.Tool(), output: map[subject][]byte{}, running: map[string]bool{}, explained: map[subject]bool{}}
	number := 0
	for line := range bytes.Lines(data) {
		if number++; len(bytes.TrimSpace(line)) == 0 || bytes.HasPrefix(line, []byte("go: downloading ")) {
			continue
		}
		var e event
		if reading.Unmarshal(line, &e) != nil || e.Action == "" {
			reading.Fail(&r.review, reading.Lostf(number, "not an event of go test -json: %s", reading.Quote(string(bytes.TrimSpace(line)))))
			continue
		}
		if r.take(e); len(r.review.Findings) > reading.MaxResults {
			return reading.FailedTool(reading.TooMany())
		}
	}
	for _, pkg := range slices.Sorted(maps.Keys(r.running)) {
		reading.Fail(&r.review, reading.Lostf(number, "the output is cut off: the tests of %s have no result", reading.Quote(pkg)))
	}
	if !r.ran && len(r.review.Findings)+len(r.review.Problems) == 0 {
		reading.Fail(&r.review, reading.Problemf(0, "no test ran"))
	}
	return []schemas.Review{r.review}
}

func (r *reader) take(e event) {
	of := subject{e.Package, e.Test}
	if e.ImportPath != "" {
		of = subject{pkg: "build " + e.ImportPath}
	} else {
		r.running[e.Package] = true
	}
	if len(r.output[of]) < maxOutput && !strings.HasPrefix(e.Output, "=== ") {
		r.output[of] = append(r.output[of], e.Output...)
	}
	switch e.Action {
	case "fail":
		r.fail(of, e.FailedBuild)
	case "pass":
		r.ran = r.ran || e.Test != ""
	case "skip":
	default:
		return
	}
	delete(r.output, of)
	if e.Test == "" {
		delete(r.running, e.Package)
	}
}

// fail adds a finding, unless that of a test within says it all.
func (r *reader) fail(of subject, build string) {
	if r.explained[of] {
		return
	}
	r.explained[of], r.explained[subject{pkg: of.pkg}] = true, true
	for i, char := range of.test[:min(len(of.test), reading.MaxPath)] {
		if char == '/' {
			r.explained[subject{of.pkg, of.test[:i]}] = true
		}
	}
	name, output := of.test+" in "+of.pkg, string(r.output[of])
	switch {
	case build != "":
		name, output = "The build of "+of.pkg, string(r.output[subject{pkg: "build " + build}])
	case of.test == "":
		name = "The tests of " + of.pkg
	}
	r.review.Findings = append(r.review.Findings, reading.FailedTest(name, output, place(of.pkg, output)))
}

// logged is where a test logged, where a build failed, or a test's frame in a panic.
var logged = regexp.MustCompile(`(?m)^\s*(\S+\.go):(\d+):|^\t(\S+_test\.go):(\d+)`)

func place(pkg, output string) schemas.Location {
	m := logged.FindStringSubmatch(output)
	if m == nil {
		return schemas.Location{}
	}
	file := m[1] + m[3]
	line, _ := strconv.Atoi(m[2] + m[4])
	if !strings.ContainsAny(file, `/\`) {
		// A log has only the file's name. As an absolute path, the import path is matched by its end.
		file = path.Join("/", pkg, file)
	}
	return schemas.Location{Path: file, Line: line}
}
