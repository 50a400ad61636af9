// Package junit reads the XML that most test runners can write. Each test that failed is a finding.
package junit

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// element is a list of suites, a suite or a test. Runners nest them freely, and put failures on any.
type element struct {
	Name     string    `xml:"name,attr"`
	Class    string    `xml:"classname,attr"`
	File     string    `xml:"file,attr"`
	Line     string    `xml:"line,attr"`
	Status   string    `xml:"status,attr"`
	Failed   string    `xml:"failures,attr"`
	Errored  string    `xml:"errors,attr"`
	Lists    []element `xml:"testsuites"`
	Suites   []element `xml:"testsuite"`
	Tests    []element `xml:"testcase"`
	Failures []failure `xml:"failure"`
	Errors   []failure `xml:"error"`
	Skipped  *struct{} `xml:"skipped"`
}

type failure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// Detect reports whether a text is a JUnit report.
func Detect(data []byte) bool {
	root := reading.XMLRoot(data)
	return root == "testsuites" || root == "testsuite"
}

// Read reads one report.
func Read(data []byte) []schemas.Review {
	var root element
	if problem := reading.UnmarshalXML(data, &root); problem != nil {
		return reading.FailedTool(*problem)
	}
	review := reading.Tool()
	if ran := root.collect(&review); ran == 0 && len(review.Findings) == 0 {
		reading.Fail(&review, reading.Problemf(0, "no test ran: the report has no <testcase> that was not skipped"))
	}
	return []schemas.Review{review}
}

// collect adds the failures in and under an element, and returns how many tests ran.
func (e element) collect(review *schemas.Review) (ran int) {
	before := len(review.Findings)
	if failures := slices.Concat(e.Failures, e.Errors); len(failures) > 0 {
		review.Findings = append(review.Findings, e.finding(failures))
	} else if strings.HasPrefix(strings.ToLower(e.Status), "fail") {
		review.Findings = append(review.Findings, e.finding([]failure{{}}))
	}
	for _, test := range e.Tests {
		if test.Skipped == nil {
			ran++
		}
	}
	for _, child := range slices.Concat(e.Lists, e.Suites, e.Tests) {
		child.File = cmp.Or(child.File, e.File, e.namedFile())
		ran += child.collect(review)
	}
	if counted := number(e.Failed) + number(e.Errored); counted > 0 && len(review.Findings) == before {
		reading.Fail(review, reading.Lostf(0, "the suite %s counts %d failures and errors, and lists none", reading.Quote(e.Name), counted))
	}
	return ran
}

// namedFile returns a suite's name if that is a path, as it is in linters' reports.
func (e element) namedFile() string {
	if len(e.Tests) == 0 || !strings.ContainsAny(e.Name, `/\`) || strings.Contains(e.Name, " ") || path.Ext(e.Name) == "" {
		return ""
	}
	return e.Name
}

func number(s string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(s))
	return min(max(n, 0), schemas.MaxLine)
}

func (e element) finding(failures []failure) schemas.Finding {
	var texts []string
	for _, f := range failures {
		if !strings.Contains(f.Text, f.Message) {
			texts = append(texts, f.Message)
		}
		texts = append(texts, f.Text)
	}
	output, name := reading.Paragraphs(texts...), cmp.Or(strings.TrimSpace(e.Name), "A test")
	if !strings.Contains(name, e.Class) {
		name = e.Class + "." + name
	}
	return reading.FailedTest(name, output, e.place(output))
}

var frame = regexp.MustCompile(`((?:[A-Za-z]:)?[\w./\\@+~-]+\.[A-Za-z]\w*)(?::|", line )(\d+)`)

// place prefers the line of the test's own file at which it failed. Other frames are mostly a library's.
func (e element) place(output string) schemas.Location {
	own := strings.ToLower(e.File + " " + e.Class + " " + e.Name)
	var likely schemas.Location
	for _, m := range frame.FindAllStringSubmatch(output, 200) {
		at := schemas.Location{Path: m[1], Line: number(m[2])}
		base := strings.ToLower(path.Base(strings.ReplaceAll(at.Path, `\`, "/")))
		if !strings.Contains(base, "test") && !strings.Contains(base, "spec") {
			continue
		}
		if strings.Contains(own, strings.TrimSuffix(base, path.Ext(base))) {
			return at
		}
		if !strings.Contains(at.Path, "node_modules") && !strings.Contains(at.Path, "internal/") {
			likely = cmp.Or(likely, at)
		}
	}
	if e.File != "" {
		return schemas.Location{Path: e.File, Line: number(e.Line)}
	}
	return likely
}
