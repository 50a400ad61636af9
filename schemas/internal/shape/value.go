package shape

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

const maxDigits = 400

// tidyText reads an unquoted scalar as the text typed, and a word in any letter case.
func (s *shape) tidyText(n *document.Node) {
	isID := n.Kind == document.Number && (n.Key == "id" || n.Key == "finding")
	if s.kind == document.String && n.Kind != document.Null && (n.Unquoted || isID) {
		n.Kind, n.Unquoted = document.String, false
	}
	if n.Kind == document.String && !slices.Contains(s.words, n.Text) {
		for _, word := range s.words {
			if strings.EqualFold(word, n.Text) {
				n.Text = word
			}
		}
	}
}

// tidyNumber reads 3.0 as 3. It rounds a fraction as Go will, so that CUE, which is exact, judges the number used.
func (s *shape) tidyNumber(text string) string {
	if !strings.ContainsAny(text, ".eE") {
		return text
	}
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return text
	case s.whole && number == math.Trunc(number) && math.Abs(number) < 1<<53:
		return strconv.FormatInt(int64(number), 10)
	case len(text) > 15 || strings.ContainsAny(text, "eE"):
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return text
}

// admits judges a value without looking at its children.
func (s *shape) admits(n *document.Node) bool {
	if s.kind != 0 && s.kind != n.Kind {
		return false
	}
	switch n.Kind {
	case document.Number:
		return s.admitsNumber(n.Text)
	case document.List:
		return s.kind == 0 || s.admitsLength(len(n.Children))
	case document.String:
		return (s.words == nil || slices.Contains(s.words, n.Text)) &&
			(s.maxBytes == 0 || len(n.Text) <= s.maxBytes) &&
			(s.minLength+s.maxLength == 0 || s.admitsLength(utf8.RuneCountInString(n.Text))) &&
			!slices.ContainsFunc(s.patterns, func(p pattern) bool { return !p.admits(n.Text) })
	}
	return true
}

func (s *shape) admitsLength(length int) bool {
	return length >= s.minLength && (s.maxLength == 0 || length <= s.maxLength)
}

func (s *shape) admitsNumber(text string) bool {
	if !fits(text, s.whole) {
		return false
	}
	number, _ := strconv.ParseFloat(text, 64)
	return !slices.ContainsFunc(s.bounds, func(b bound) bool { return !b.admits(number) })
}

// fits reports whether Go can hold a number.
func fits(text string, whole bool) bool {
	var err error
	if whole {
		_, err = strconv.Atoi(text)
	} else {
		_, err = strconv.ParseFloat(text, 64)
	}
	return err == nil && len(text) <= maxDigits
}
