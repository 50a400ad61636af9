package markdown

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

//go:embed glossary.txt
var glossaryText string

// glossary gives the English for a word, a phrase or a stem of another language.
var glossary = sync.OnceValue(func() map[string]string {
	entries := map[string]string{}
	for line := range strings.Lines(glossaryText) {
		if english, phrases, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && line[0] != '#' {
			for phrase := range strings.SplitSeq(phrases, "|") {
				entries[phrase] = english
			}
		}
	}
	return entries
})

const longestEntry = 24 // in characters

// gloss returns the English for those words of a text that the glossary has, and how many others there are.
func gloss(text string) (english []string, unknown int) {
	rest := []rune(strings.ToLower(text))
	for len(rest) > 0 {
		entry, length := entryAt(rest)
		if length > 0 {
			english = append(english, entry)
		} else if length = max(wordEnd(rest, 0), 1); unicode.IsLetter(rest[0]) {
			unknown++
		}
		rest = rest[length:]
	}
	return english, unknown
}

// entryAt finds the longest entry at the start of a text.
func entryAt(text []rune) (english string, length int) {
	for n := min(len(text), longestEntry); n > 0 && unicode.IsLetter(text[0]); n-- {
		if english, ok := glossary()[string(text[:n])]; ok && (wordEnd(text, n) == n || !isSpaced(text[n-1])) {
			return english, n
		}
		if english, ok := glossary()[string(text[:n])+"*"]; ok {
			return english, wordEnd(text, n)
		}
	}
	return "", 0
}

func wordEnd(text []rune, from int) int {
	for from < len(text) && isSpaced(text[from]) {
		from++
	}
	return from
}

// isSpaced reports whether a character is a letter of a script that puts spaces between its words.
func isSpaced(r rune) bool { return r < 0x1100 && unicode.IsLetter(r) }

// isForeign reports whether a text has more words of the glossary than small words of English. In English,
// "critique" and "media" are no severities.
func isForeign(data []byte) bool {
	sample := string(data[:min(len(data), 4096)])
	english := 0
	for _, w := range strings.Fields(sample) {
		if among(w, "the|The|is|are|and|of|to|with|not|this|This|it|that") {
			english++
		}
	}
	if english > 25 {
		return false
	}
	known, _ := gloss(sample)
	total := len(known)
	slices.Sort(known)
	distinct := len(slices.Compact(known))
	return total > english && (distinct > 2 || distinct == 2 && total > english+5)
}

var (
	wideMarks = strings.NewReplacer("：", ": ", "（", " (", "）", ")", "【", "[", "】", "] ")
	span      = anyOf(`\pL(?:(?:[\pL ,，、'’/\x60]|[._-]\pL)*[\pL\x60])?。?`)
)

// translate puts into English the labels of a line: the stretches between marks of which every word is known.
// Sentences, and so the titles of findings, stay as they are.
func translate(line string) string {
	if len(line) > maxHead {
		return line
	}
	line = wideMarks.Replace(line)
	var b strings.Builder
	from := 0
	for _, m := range span().FindAllStringIndex(maskCode(line), -1) {
		english, unknown := gloss(line[m[0]:m[1]])
		label := strings.Join(strings.Fields(strings.Join(english, " ")), " ")
		if strings.Contains(label, "changes requested") { // as in "after a fix, approved"
			label = "changes requested"
		}
		if unknown > 0 || strings.ContainsAny(line[max(m[0]-1, 0):m[1]], "`/.") || label == "" && !strings.HasPrefix(line[m[1]:], ")") {
			continue
		}
		b.WriteString(line[from:m[0]] + strings.ToUpper(label[:min(len(label), 1)]) + label[min(len(label), 1):])
		from = m[1]
	}
	return b.String() + line[from:]
}

// warnsAbroad reports whether a sentence in another language has a word for a blocker, and none that denies it.
func warnsAbroad(sentence string) bool {
	english, _ := gloss(sentence)
	has := func(list string) bool {
		return slices.ContainsFunc(english, func(w string) bool { return among(w, list) })
	}
	return has("critical|blocking|must fix|changes requested|not fixed") && !has("no|none|fixed")
}

// untranslated returns the first passage in another language that may tell of a blocker. Unless the review says
// that it has none, that is any sentence.
func (d *document) untranslated(given proof) []schemas.Problem {
	for _, p := range d.parts {
		sentence := p.kind == prose && len(p.text) > 40 && p.in.note != "strength"
		weighty := given < approved || p.in.role == verdict || p.style >= title
		if !p.isHarmless() && (sentence && given < cleared || weighty && warnsAbroad(opening(p.text))) {
			return []schemas.Problem{reading.Lostf(p.first, "%s is not in English, and may tell of a blocker", reading.Quote(p.text))}
		}
	}
	return nil
}
