package reading

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// maxElements bounds the memory that decoding XML takes.
const maxElements = 4_000_000

// Tool returns a tool's review with no findings yet.
func Tool() schemas.Review {
	return schemas.Review{Reviewer: schemas.Reviewer{Kind: schemas.KindTool}}
}

// TooMany describes a report with more than MaxResults results.
func TooMany() schemas.Problem {
	return Lostf(0, "more than the limit of %d results; split the report", MaxResults)
}

// Code shows a tool's output in a finding's body, where it would else be taken for Markdown.
func Code(output string) string {
	const shown = 8000
	if output = strings.Trim(output, "\r\n"); strings.TrimSpace(output) == "" {
		return ""
	}
	if len(output) > shown {
		output = strings.ToValidUTF8(output[:shown], "") + "…"
	}
	fence := "```"
	for strings.Contains(output, fence) {
		fence += fence
	}
	return fence + "\n" + output + "\n" + fence
}

// EachOf reads a report that is one JSON array. read returns an element's findings, or why it is not one.
func EachOf[T any](data []byte, read func(T) (findings []schemas.Finding, fault string)) []schemas.Review {
	var list List[T]
	if problem := Unmarshal(data, &list); problem != nil {
		problem.LostFinding = problem.LostFinding || bytes.Contains(data, []byte(`"severity"`))
		return FailedTool(*problem)
	}
	if list == nil {
		return FailedTool(Problemf(0, "expected a list"))
	}
	review, lines := Tool(), &Lines{Data: data}
	for _, entry := range list {
		if entry.Err != nil {
			Fail(&review, entry.Lost(lines))
		} else if findings, fault := read(entry.Value); fault != "" {
			Fail(&review, Lostf(lines.At(entry.Offset), "%s", fault))
		} else if review.Findings = append(review.Findings, findings...); len(review.Findings) > MaxResults {
			return FailedTool(TooMany())
		}
	}
	return []schemas.Review{review}
}

// newDecoder takes the text as the UTF-8 that it has become, whatever its declaration says.
func newDecoder(data []byte) *xml.Decoder {
	dec := xml.NewDecoder(bytes.NewReader(data))
	dec.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return dec
}

// XMLRoot returns the name of the element that a text starts with, in lower case, or "".
func XMLRoot(data []byte) string {
	if data = bytes.TrimSpace(data); !bytes.HasPrefix(data, []byte("<")) {
		return ""
	}
	for dec := newDecoder(bytes.ToValidUTF8(data[:min(len(data), 8192)], nil)); ; {
		token, err := dec.RawToken()
		if start, ok := token.(xml.StartElement); ok || err != nil {
			return strings.ToLower(start.Name.Local)
		}
	}
}

// UnmarshalXML decodes one XML document. Test runners echo any output, so a byte that XML forbids is replaced.
func UnmarshalXML(data []byte, into any) *schemas.Problem {
	if bytes.Count(data, []byte("<")) > maxElements {
		return new(Problemf(0, "more than the limit of %d tags; split the report", maxElements))
	}
	data = bytes.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' {
			return ' '
		}
		return r
	}, data)
	dec := newDecoder(data)
	err := dec.Decode(into)
	line, _ := dec.InputPos()
	if err != nil {
		return new(Problemf(line, "%s", ExplainXML(err)))
	}
	for {
		token, err := dec.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		text, isText := token.(xml.CharData)
		if _, isComment := token.(xml.Comment); !isComment && (!isText || len(bytes.TrimSpace(text)) > 0) {
			return new(Problemf(line, "text follows the XML document; give each report as a file of its own"))
		}
	}
}

// ExplainXML words an error of the XML decoder for people.
func ExplainXML(err error) string {
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
		return "the text has no XML element"
	case !ok:
		return err.Error()
	case strings.Contains(syntax.Msg, "unexpected EOF"):
		return "the XML is cut off"
	}
	return "invalid XML: " + syntax.Msg
}

// FailedTest is the finding for a test that failed.
func FailedTest(name, output string, at schemas.Location) schemas.Finding {
	f := schemas.Finding{Title: name + " failed", Body: Code(output), Locations: []schemas.Location{at}, Facts: schemas.Facts{Category: schemas.TestFailure}}
	f.Severity, f.OriginalSeverity = ToolSeverity("error")
	return Fit(f)
}
