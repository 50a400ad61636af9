// Package suggest finds the word that a typo was meant to be.
package suggest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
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

// distance is Levenshtein's, except that a swap of two letters, which is the commonest slip, counts once.
func distance(a, b []rune) int {
	d := levenshtein.ComputeDistance(string(a), string(b))
	if d == 2 && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))) {
		return 1
	}
	return d
}
