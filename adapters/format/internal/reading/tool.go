package reading

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/schemas"
)

// NoMessage is the title of a linter's result that has neither a message nor a rule.
const NoMessage = "The tool gave no message"

// ToolSeverity maps a linter's word to our scale, and returns the word in lower case. A word that is missing or
// unknown counts as an error, so that it cannot pass by accident.
func ToolSeverity(word string) (schemas.Severity, string) {
	word = strings.ToLower(strings.TrimSpace(word))
	if severity, known := schemas.ParseSeverity(word); known {
		return severity, word
	}
	switch word {
	case "":
		return schemas.Important, "error"
	case "none", "ignore", "warn", "notice", "hint", "style", "information", "convention", "refactor":
		return schemas.Suggestion, word
	}
	return schemas.Important, word
}

// PathOrURI returns a path as it is, and a file URI as a path.
func PathOrURI(s string) string {
	if hasFileScheme(s) {
		return URIPath(s)
	}
	return s
}

func hasFileScheme(s string) bool {
	return len(s) > 5 && strings.EqualFold(s[:5], "file:")
}

// URIPath turns a URI reference into a plain path. Many tools write a path where a URI belongs, so a # or ? is
// part of the name, and so is every % of a text that is not properly escaped.
func URIPath(uri string) string {
	if !hasFileScheme(uri) {
		return unescape(uri)
	}
	path := unescape(fileAuthority.ReplaceAllString(uri, "$1"))
	if len(path) > 2 && path[0] == '/' && path[2] == ':' {
		return path[1:] // /C:/work
	}
	return path
}

var fileAuthority = regexp.MustCompile(`^(?i:file):(?://localhost(/)|//)?`)

func unescape(s string) string {
	decoded, err := url.PathUnescape(s)
	if err != nil || !utf8.ValidString(decoded) || strings.Contains(decoded, "\x00") {
		return s
	}
	return decoded
}

// Edit is a linter's change to a range of text. The end column is exclusive, and a column of 0 is not stated.
type Edit struct {
	Line, Column, EndLine, EndColumn int
	Text                             string
}

// Replacement returns the edit's text if it takes the place of exactly the whole lines of a location.
func (e Edit) Replacement(at schemas.Location) (string, bool) {
	last, text := max(e.EndLine, e.Line), e.Text
	switch {
	case e.Line == 0 || e.Column > 1:
		return "", false
	case e.EndColumn == 1 && last > e.Line && strings.HasSuffix(text, "\n"):
		last, text = last-1, strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	case e.EndColumn != 0:
		return "", false
	}
	return text, text != "" && e.Line == at.Line && last == max(at.EndLine, at.Line)
}

// String says in Markdown what the edit does.
func (e Edit) String() string {
	place := "line " + position(e.Line, e.Column)
	if e.Line == 0 {
		place = "the marked text"
	}
	inserts := e.Column > 0 && e.EndColumn == e.Column && e.EndLine <= e.Line
	if !inserts && e.Line > 0 && (e.EndLine > e.Line || e.EndColumn > 0) {
		place += " to " + position(max(e.EndLine, e.Line), e.EndColumn)
	}
	if e.Text == "" {
		return "Delete " + place + "."
	}
	code := ":\n\n" + fenced(strings.TrimSuffix(e.Text, "\n"))
	if inserts {
		return "Insert at " + place + code
	}
	return "Replace " + place + " with" + code
}

func position(line, column int) string {
	if column == 0 {
		return strconv.Itoa(line)
	}
	return strconv.Itoa(line) + ":" + strconv.Itoa(column)
}

// LastLine returns the last line that a range touches. One that ends at the start of a line does not touch it.
func LastLine(line, endLine, endColumn int) int {
	if endColumn == 1 && endLine > line {
		return endLine - 1
	}
	return endLine
}
