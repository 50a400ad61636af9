// Package suggest finds the word that a typo was meant to be.
package suggest

import (
	"fmt"
	"strings"
	"unicode"
)

// maxLength keeps the cost of a comparison small, whatever the input.
const maxLength = 300

// Nearest returns the candidate that word most resembles, if one is near enough to have been meant. Letter case,
// hyphens, underscores and spaces do not count. Of two that are equally near it takes the first in sorted order.
func Nearest(word string, candidates []string) (string, bool) {
	if len(word) > maxLength {
		return "", false
	}
	typed := fold(word)
	allowed := min(3, (len(typed)+1)/3)
	best, least := "", allowed+1
	for _, candidate := range candidates {
		meant := fold(candidate)
		if len(meant) > len(typed)+allowed || len(meant) < len(typed)-allowed {
			continue
		}
		if d := distance(typed, meant); d < least || d == least && candidate < best {
			best, least = candidate, d
		}
	}
	return best, least <= allowed
}

// Hint ends a message about an unknown word: with the nearest candidate, or else with the fallback.
func Hint(word string, candidates []string, fallback string) string {
	if nearest, ok := Nearest(word, candidates); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return fallback
}

func fold(word string) []rune {
	return []rune(strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, word))
}

// distance counts insertions, deletions, replacements and swaps of neighbours. A swap is the commonest slip, and
// plain Levenshtein distance counts it twice.
func distance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
