package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable replaces the characters that could steer a terminal or reorder what it shows. It keeps line feeds
// and tabs.
func Printable(s string) string {
	if plainASCII(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~' || r == '\n' || r == '\t':
			return r
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029':
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

func plainASCII(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}

// Line is Printable on one line, with each run of white space as one space.
func Line(s string) string {
	return Printable(Squeeze(s))
}

// Squeeze trims s, and makes each run of white space in it one space.
func Squeeze(s string) string {
	if plainASCII(s) && !strings.Contains(s, "  ") {
		return strings.Trim(s, " ")
	}
	return strings.Join(strings.Fields(s), " ")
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
