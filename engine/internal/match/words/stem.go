package words

import (
	"strings"
	"unicode/utf8"
)

// foreignStem is how many letters of a word outside ASCII are kept. Most languages inflect at the end.
const foreignStem = 5

// suffixes are tried in order, and only the first that fits is cut.
var suffixes = [...]string{
	"ization", "isation", "ation", "ingly", "edly", "ment", "ness", "ably", "able", "izing", "ating", "ized", "ised",
	"ated", "ing", "ion", "ity", "ize", "ise", "ate", "ly", "ed", "er",
}

// stem cuts the ending off a lower-case word. The result need not be a word.
func stem(word string) string {
	if utf8.RuneCountInString(word) < len(word) {
		runes := []rune(word)
		return string(runes[:min(len(runes), foreignStem)])
	}
	if len(word) <= 3 {
		return word
	}
	word = cutSuffix(singular(word))
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "e")
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] {
		return word[:n-1]
	}
	return word
}

func singular(word string) string {
	switch n := len(word); {
	case word[n-3:] == "ies" || word[n-3:] == "ied":
		return word[:n-3] + "y"
	case word[n-1] == 's' && !strings.ContainsRune("sui", rune(word[n-2])):
		return word[:n-1]
	}
	return word
}

func cutSuffix(word string) string {
	for _, suffix := range suffixes {
		rest, ok := strings.CutSuffix(word, suffix)
		if ok && (len(rest) >= 4 || len(rest) == 3 && (suffix == "ing" || suffix == "ed")) {
			return rest
		}
	}
	return word
}
