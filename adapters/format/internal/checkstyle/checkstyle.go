// Package checkstyle reads the XML that Checkstyle and many other linters write.
package checkstyle

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxDepth      = 32
	maxAttributes = 2_000_000
)

type reader struct {
	dec    *xml.Decoder
	review schemas.Review
	path   string
	open   []string // the names of the elements that are open
	done   bool
}

// Read reads one report.
func Read(data []byte) []schemas.Review {
	if bytes.Count(data, []byte("=")) > maxAttributes {
		return reading.FailedTool(reading.Problemf(0, "more than the limit of %d attributes; split the report", maxAttributes))
	}
	data, err := toUTF8(bytes.TrimRight(data, " \t\n"))
	if err != nil {
		return reading.FailedTool(reading.Problemf(1, "%v", err))
	}
	r := reader{dec: xml.NewDecoder(bytes.NewReader(data))}
	r.dec.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	r.review.Reviewer.Kind = schemas.KindTool
	for {
		token, err := r.dec.Token()
		if errors.Is(err, io.EOF) && r.done {
			return []schemas.Review{r.review}
		}
		if err == nil {
			err = r.take(token)
		}
		if err != nil {
			return reading.FailedTool(reading.Problemf(r.line(), "%s", reading.ExplainXML(err)))
		}
	}
}

func (r *reader) line() int {
	line, _ := r.dec.InputPos()
	return line
}

func (r *reader) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.Directive:
		if bytes.Contains(token, []byte("ENTITY")) {
			return errors.New("XML entity declarations are not read; remove the DOCTYPE")
		}
	case xml.CharData:
		return r.text(bytes.TrimSpace(token))
	case xml.EndElement:
		if r.open = r.open[:len(r.open)-1]; len(r.open) <= 1 {
			r.path, r.done = "", len(r.open) == 0
		}
	case xml.StartElement:
		if r.open = append(r.open, strings.ToLower(token.Name.Local)); len(r.open) > maxDepth {
			return fmt.Errorf("nested deeper than the limit of %d elements", maxDepth)
		}
		return r.element(token)
	}
	return nil
}

// text allows none between results: some versions of Checkstyle write an exception there, with its tags escaped.
func (r *reader) text(content []byte) error {
	switch depth := len(r.open); {
	case len(content) == 0:
	case depth == 0:
		return errors.New("text stands outside the XML document; have the tool write its report to a file of its own")
	case depth == 1 || r.open[depth-1] == "file":
		reading.Fail(&r.review, reading.Problemf(r.line(), "the text %s stands among the results, so the tool may have failed", reading.Quote(string(content))))
	}
	return nil
}

func (r *reader) element(element xml.StartElement) error {
	attributes := make(map[string]string, 8)
	for _, attribute := range element.Attr {
		name := strings.ToLower(attribute.Name.Local)
		if attribute.Name.Space != "" {
			continue
		}
		if _, repeated := attributes[name]; repeated {
			return fmt.Errorf("the attribute %s is repeated", reading.Quote(name))
		}
		attributes[name] = attribute.Value
	}
	depth := len(r.open)
	switch name := r.open[depth-1]; {
	case depth == 1 && name != "checkstyle":
		return fmt.Errorf("the XML is not a checkstyle report: its root is %s", reading.Quote(name))
	case depth == 1:
	case name == "file":
		r.path = text.Clip(reading.PathOrURI(attributes["name"]), reading.MaxPath)
	case name == "error" && len(r.review.Findings) == reading.MaxResults:
		return fmt.Errorf("more than the limit of %d results; split the report", reading.MaxResults)
	case name == "error":
		r.review.Findings = append(r.review.Findings, r.finding(attributes))
	case name == "exception":
		reading.Fail(&r.review, reading.Problemf(r.line(), "the tool reports an exception, so it did not check everything"))
	case depth <= 3:
		reading.Fail(&r.review, reading.Lostf(r.line(), "the element %s is not part of the checkstyle format", reading.Quote(name)))
	}
	return nil
}

func (r *reader) finding(attributes map[string]string) schemas.Finding {
	line, _ := strconv.Atoi(strings.TrimSpace(attributes["line"])) // some tools write "undefined" for the whole file
	f := schemas.Finding{
		Title:     cmp.Or(strings.TrimSpace(attributes["message"]), strings.TrimSpace(attributes["source"]), reading.NoMessage),
		Locations: []schemas.Location{{Path: r.path, Line: line}},
		Facts:     schemas.Facts{Rule: attributes["source"]},
	}
	f.Severity, f.OriginalSeverity = reading.ToolSeverity(attributes["severity"])
	if f.OriginalSeverity == "ignore" {
		f.Suppressed = "the tool's severity for it is ignore"
	}
	return reading.Fit(f)
}
