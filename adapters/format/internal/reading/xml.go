package reading

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/reviewctl/reviewctl/schemas"
)

// These bound the memory that decoding XML takes.
const (
	maxElements   = 4_000_000
	maxAttributes = 8_000_000
)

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
	if bytes.Count(data, []byte("<")) > maxElements || bytes.Count(data, []byte("=")) > maxAttributes {
		return new(Problemf(0, "more than the limit of %d tags or %d attributes; split the report", maxElements, maxAttributes))
	}
	data, err := toUTF8(bytes.TrimRight(data, " \t\n"))
	if err != nil {
		return new(Problemf(1, "%v", err))
	}
	dec := newDecoder(bytes.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' {
			return ' '
		}
		return r
	}, data))
	for done := false; ; {
		token, err := dec.Token()
		if start, ok := token.(xml.StartElement); ok && !done {
			token, done, err = nil, true, dec.DecodeElement(into, &start)
		}
		line, _ := dec.InputPos()
		text, isText := token.(xml.CharData)
		_, isElement := token.(xml.StartElement)
		switch {
		case errors.Is(err, io.EOF) && done:
			return nil
		case err != nil:
			return new(Problemf(line, "%s", explainXML(err)))
		case isElement || isText && len(bytes.TrimSpace(text)) > 0:
			return new(Problemf(line, "text stands outside the XML document; have the tool write each report to a file of its own"))
		}
	}
}

var declaredEncoding = regexp.MustCompile(`(?i)^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// toUTF8 decodes a document by its declaration. Shells re-encode output and leave the declaration as it was, so
// text that is valid UTF-8 is taken as that, and other text that claims to be Unicode as Windows-1252.
func toUTF8(data []byte) ([]byte, error) {
	if utf8.Valid(data) {
		return data, nil
	}
	name := "windows-1252"
	if m := declaredEncoding.FindSubmatch(data); m != nil && !bytes.HasPrefix(bytes.ToLower(m[1]), []byte("utf")) {
		name = string(m[1])
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("the encoding %s is unknown; save the report as UTF-8", Quote(name))
	}
	return encoding.NewDecoder().Bytes(data)
}

// explainXML words an error of the XML decoder for people.
func explainXML(err error) string {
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
