package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// split yields the words of a text, and whether each is written as code: in backquotes, called or selected.
// Web addresses and path:line references are left out.
func split(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		quoted := false
		for field := range strings.FieldsSeq(text) {
			if isReference(field) {
				quoted = quoted != (strings.Count(field, "`")%2 == 1)
				continue
			}
			for at := 0; at < len(field); {
				end, next := wordAt(field, at)
				if end > at && !yield(field[at:end], quoted || looksLikeCode(field, at, end)) {
					return
				}
				quoted = quoted != (field[at] == '`')
				at = next
			}
		}
	}
}

// wordAt returns the end of the word that starts at an offset, if one does, and where to look next.
// Scripts that have no spaces are read as overlapping pairs of characters.
func wordAt(s string, at int) (end, next int) {
	r, size := utf8.DecodeRuneInString(s[at:])
	if unspaced(r) {
		if second, n := utf8.DecodeRuneInString(s[at+size:]); unspaced(second) {
			return at + size + n, at + size
		}
		return at, at + size
	}
	for end = at; end < len(s) && inWord(r); r, size = utf8.DecodeRuneInString(s[end:]) {
		end += size
	}
	if end == at {
		return at, at + size
	}
	return end, end
}

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_'
	}
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !unspaced(r)
}

func unspaced(r rune) bool {
	return r >= 'ก' && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func looksLikeCode(field string, start, end int) bool {
	selected := start > 1 && field[start-1] == '.' && field[start-2] != '.'
	selects := end+1 < len(field) && field[end] == '.' && field[end+1] < utf8.RuneSelf && inWord(rune(field[end+1]))
	return selected || selects || end < len(field) && field[end] == '('
}

func isReference(field string) bool {
	before, after, ok := strings.Cut(field, ":")
	if !ok || after == "" || utf8.RuneCountInString(field) < len(field) {
		return false
	}
	return strings.HasPrefix(after, "//") || '0' <= after[0] && after[0] <= '9' && strings.Contains(before, ".")
}

// parts splits an identifier at underscores, at digits and where its letter case changes.
func parts(word string) []string {
	var found []string
	start, before := 0, '_'
	for at, r := range word {
		if r == '_' || before == '_' || startsPart(before, r, word[at+utf8.RuneLen(r):]) {
			if at > start && before != '_' {
				found = append(found, word[start:at])
			}
			start = at
		}
		before = r
	}
	if before != '_' {
		found = append(found, word[start:])
	}
	return found
}

func startsPart(before, r rune, rest string) bool {
	if unicode.IsDigit(before) != unicode.IsDigit(r) {
		return true
	}
	if !unicode.IsUpper(r) {
		return false
	}
	after, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsLower(before) || unicode.IsLower(after) && rest != "s" // "URLs" is one word
}
