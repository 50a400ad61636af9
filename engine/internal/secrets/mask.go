package secrets

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	// masked is no longer than what it stands for, so a text stays within its schema's bounds.
	masked = "[mask]"
	// shortest is the length below which a text would be masked in too many places by chance.
	shortest = 6
	// piece is how much of a long value is enough to mask it, since titles, excerpts and reviewers cut values short.
	piece = 12
)

// Mask hides the lines on which scanners found secrets, and the values on those lines wherever else they stand.
// No scanner is trusted to say which part of a line is the secret. A nil Mask hides nothing.
type Mask struct {
	lines       map[line]bool
	pieces      map[string]bool
	wholeLines  *strings.Replacer
	shortValues *strings.Replacer
}

type line struct {
	path   string
	number int
}

type leakedLine struct {
	line
	text string
}

// NewMask reads the lines at the leaks, in every file that their paths may name.
func NewMask(leaks []schemas.Location, code *ground.Code) (*Mask, error) {
	if len(leaks) == 0 {
		return nil, nil
	}
	texts := map[leakedLine]bool{}
	for _, side := range []string{schemas.SideNew, schemas.SideOld} {
		onSide := slices.DeleteFunc(slices.Clone(leaks), func(l schemas.Location) bool { return cmp.Or(l.Side, schemas.SideNew) != side })
		meanings, files := map[string][]string{}, []string{}
		for _, leak := range onSide {
			if _, seen := meanings[leak.Path]; !seen {
				meanings[leak.Path] = code.Meanings([]string{leak.Path})[leak.Path]
				files = append(files, meanings[leak.Path]...)
			}
		}
		contents, err := code.Lines(files, side)
		if err != nil {
			return nil, err
		}
		for _, leak := range onSide {
			for _, file := range meanings[leak.Path] {
				for _, l := range leaked(contents[file], leak) {
					texts[leakedLine{line{file, l.Line}, l.Text}] = true
				}
			}
		}
	}
	return maskOf(texts), nil
}

func maskOf(texts map[leakedLine]bool) *Mask {
	m := &Mask{lines: map[line]bool{}, pieces: map[string]bool{}}
	var whole, short []string
	for l := range texts {
		m.lines[l.line] = true
		whole = append(whole, strings.TrimSpace(l.text))
		for _, value := range values(l.text) {
			if len(value) < piece {
				short = append(short, value)
			}
			for i := 0; i+piece <= len(value); i++ {
				m.pieces[value[i:i+piece]] = true
			}
		}
	}
	m.wholeLines, m.shortValues = replacer(whole), replacer(short)
	return m
}

// replacer masks the texts, each before any that it starts with.
func replacer(texts []string) *strings.Replacer {
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	var pairs []string
	for _, text := range slices.Compact(texts) {
		if len(text) >= shortest {
			pairs = append(pairs, text, masked)
		}
	}
	return strings.NewReplacer(pairs...)
}

// leaked returns a leak's lines. Some scanners give only the first line of a key, and some only the file.
func leaked(all []schemas.NumberedLine, leak schemas.Location) []schemas.NumberedLine {
	if leak.Line == 0 {
		return all
	}
	first, _ := slices.BinarySearchFunc(all, leak.Line, func(l schemas.NumberedLine, number int) int { return l.Line - number })
	end, inKey := first, false
	for ; end < len(all) && (inKey || all[end].Line <= max(leak.Line, leak.EndLine)); end++ {
		inKey = (inKey || strings.Contains(all[end].Text, "-----BEGIN")) && !strings.Contains(all[end].Text, "-----END")
	}
	return all[first:end]
}

var (
	quoted = regexp.MustCompile("(\"[^\"]*\"|'[^']*'|`[^`]*`)(\\s*:|\\s*=>|\\]\\s*=)?")
	word   = regexp.MustCompile("([^\\s\"'`=:,;()\\[\\]{}<>@&?]+)([\"']?\\]?\\s*[=:(])?")
)

// values returns what may be the secret on a line: its strings and its words, but not the names that they are given to.
func values(text string) []string {
	var all []string
	for _, m := range quoted.FindAllStringSubmatch(text, -1) {
		if m[2] == "" {
			all = append(all, m[1][1:len(m[1])-1])
		}
	}
	words := word.FindAllStringSubmatch(text, -1)
	for i, m := range words {
		isName, isLast := m[2] != "", i == len(words)-1
		isValue := i > 0 && words[i-1][2] != "" || isLast || len(m[1]) >= 2*piece
		if strings.ContainsAny(m[1], "0123456789") || isValue && (!isName || isLast) {
			all = append(all, m[1])
		}
	}
	return all
}

// text returns a text with the secrets masked.
func (m *Mask) text(s string) string {
	return m.shortValues.Replace(m.withoutPieces(m.wholeLines.Replace(s)))
}

func (m *Mask) withoutPieces(s string) string {
	var b strings.Builder
	done := 0 // s is written or masked up to here
	for i := 0; i+piece <= len(s); i++ {
		if !m.pieces[s[i:i+piece]] {
			continue
		}
		if i > done || done == 0 {
			b.WriteString(s[done:i] + masked)
		}
		done = i + piece
	}
	return strings.ToValidUTF8(b.String()+s[done:], "")
}
