// Package checkstyle reads the XML that Checkstyle and many other linters write.
package checkstyle

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxDepth = 32

// report is read token by token, so that a problem has its line and names may be in any letter case.
type report struct {
	dec    *xml.Decoder
	review schemas.Review
}

// Read reads one report.
func Read(data []byte) []schemas.Review {
	r := report{review: reading.Tool()}
	if problem := reading.UnmarshalXML(data, &r); problem != nil {
		return reading.FailedTool(*problem)
	}
	return []schemas.Review{r.review}
}

// UnmarshalXML implements xml.Unmarshaler.
func (r *report) UnmarshalXML(dec *xml.Decoder, root xml.StartElement) error {
	if name := strings.ToLower(root.Name.Local); name != "checkstyle" {
		return fmt.Errorf("the XML is not a checkstyle report: its root is %s", reading.Quote(name))
	}
	r.dec = dec
	return r.content("checkstyle", "", 1)
}

// content reads to the end of an element, which stands in the <file> of the given path.
func (r *report) content(name, path string, depth int) error {
	for {
		token, err := r.dec.Token()
		line, _ := r.dec.InputPos()
		switch token := token.(type) {
		case xml.EndElement:
			return nil
		case xml.StartElement:
			err = r.element(token, path, depth+1)
		case xml.CharData:
			// Some versions of Checkstyle write an exception between the results, with its tags escaped.
			if said := strings.TrimSpace(string(token)); said != "" && (depth == 1 || name == "file") {
				reading.Fail(&r.review, reading.Problemf(line, "the text %s stands among the results, so the tool may have failed", reading.Quote(said)))
			}
		}
		if err != nil {
			return err
		}
	}
}

func (r *report) element(element xml.StartElement, path string, depth int) error {
	attributes := map[string]string{}
	for _, attribute := range element.Attr {
		name := strings.ToLower(attribute.Name.Space + attribute.Name.Local)
		if _, repeated := attributes[name]; repeated {
			return fmt.Errorf("the attribute %s is repeated", reading.Quote(name))
		}
		attributes[name] = attribute.Value
	}
	name := strings.ToLower(element.Name.Local)
	switch line, _ := r.dec.InputPos(); {
	case depth > maxDepth:
		return fmt.Errorf("nested deeper than the limit of %d elements", maxDepth)
	case name == "file":
		path = text.Clip(reading.PathOrURI(attributes["name"]), reading.MaxPath)
	case name == "error" && len(r.review.Findings) == reading.MaxResults:
		return errors.New(reading.TooMany().Message)
	case name == "error":
		r.review.Findings = append(r.review.Findings, finding(path, attributes))
	case name == "exception":
		reading.Fail(&r.review, reading.Problemf(line, "the tool reports an exception, so it did not check everything"))
	case depth <= 3:
		reading.Fail(&r.review, reading.Lostf(line, "the element %s is not part of the checkstyle format", reading.Quote(name)))
	}
	return r.content(name, path, depth)
}

func finding(path string, attributes map[string]string) schemas.Finding {
	line, _ := strconv.Atoi(strings.TrimSpace(attributes["line"])) // some tools write "undefined" for the whole file
	f := schemas.Finding{
		Title:     cmp.Or(strings.TrimSpace(attributes["message"]), strings.TrimSpace(attributes["source"]), reading.NoMessage),
		Locations: []schemas.Location{{Path: path, Line: line}},
		Facts:     schemas.Facts{Rule: attributes["source"]},
	}
	f.Severity, f.OriginalSeverity = reading.ToolSeverity(attributes["severity"])
	if f.OriginalSeverity == "ignore" {
		f.Suppressed = "the tool's severity for it is ignore"
	}
	return reading.Fit(f)
}
