package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable replaces the characters that could steer a terminal or reorder what it shows. It keeps line feeds
// and tabs.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029':
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Line is Printable on one line, with each run of white space as one space.
func Line(s string) string {
	return Printable(strings.Join(strings.Fields(s), " "))
}

// Clip shortens s to at most limit characters, and marks a cut with an ellipsis.
func Clip(s string, limit int) string {
	if len(s) <= limit || utf8.RuneCountInString(s) <= limit {
		return s
	}
	kept := 0
	for offset := range s {
		if kept++; kept == limit {
			return s[:offset] + "…"
		}
	}
	return ""
}
