package ci

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
	Output  string      `xml:"system-out"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// JUnit writes one suite, in which each blocker fails and each other open finding is skipped. With no blocker,
// the verdict is a case too, so the suite is never empty.
func JUnit(w io.Writer, source *schemas.Report) error {
	r := newReport(source)
	suite := junitSuite{junitCounts: junitCounts{Name: tool}}
	if r.Verdict == schemas.Merge {
		suite.Cases = append(suite.Cases, junitCase{Name: "verdict", Class: tool})
	}
	for _, it := range r.items() {
		c := junitCase{Name: "verdict", Class: cmp.Or(text.Line(it.at.path), tool), File: text.Line(it.at.path), Line: it.at.line}
		kind, details := string(r.Verdict), it.plain
		if f := it.finding; f != nil {
			c.Name, kind = it.title+" ["+it.id+"]", string(f.Severity)
			if it.at.exact {
				details = text.Line(view.FirstPlace(f)) + "\n\n" + details
			}
		}
		if it.level == levelError {
			c.Failure = &junitOutcome{Message: it.title, Type: kind, Text: details}
			suite.Failures++
		} else {
			c.Skipped, c.Output = &junitOutcome{Message: view.Capital(kind) + ", does not block"}, details
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, c)
	}
	suite.Tests = len(suite.Cases)
	output := append([]string{"Verdict: " + string(r.Verdict) + " (" + r.Tally() + ")"}, r.Causes()...)
	for _, notice := range source.Notices {
		output = append(output, text.Line(view.Cite(notice.Reason, notice.Rule)))
	}
	suite.Output = strings.Join(output, "\n")

	// The encoder escapes line breaks, so no text starts a line of a CI log.
	data, err := xml.MarshalIndent(junitSuites{junitCounts: suite.junitCounts, Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	// Jenkins and GitLab take "[[ATTACHMENT|path]]" for a file to publish.
	inert := strings.NewReplacer("##[", "##&#91;", "##vso[", "##vso&#91;", "ATTACHMENT|", "ATTACHMENT |")
	_, err = inert.WriteString(w, xml.Header+string(data)+"\n")
	return err
}
