package ground

import (
	"regexp"
	"slices"
	"strings"
)

// quote is cited code, read in each of the ways that reviewers write it.
type quote struct {
	readings []reading // the most literal first
	// trivial is set when the quote, such as "}", could be anywhere and so proves nothing.
	trivial bool
}

// reading is a quote with one kind of decoration removed.
type reading struct {
	whole  string // squashed
	pieces []piece
	common bool // made of stock words, such as "return nil"
}

// piece is a line of a quote, or the part of one between elisions.
type piece struct {
	text     string // squashed
	bare     string // without its trailing comment, if it has one
	weight   int    // the letters and digits of its code
	comment  bool   // reviewers add their own, so a comment may be absent from the source
	afterCut bool   // an elision comes before it
}

const maxPieces = 400

var (
	lineNumber      = regexp.MustCompile(`^\s*(?:>\s*)?(?:\S+\.\w+:|L)?\d+(?:\s*[:|│→]|\s|$)`)
	elision         = regexp.MustCompile(`/\*[^*]*(?:\.\.\.|…)[^*]*\*/|[\[<](?:\.\.\.|…|snip)[\]>]|\.{3,}|…`)
	commentOpener   = regexp.MustCompile(`^\s*(?://|#(?:\s|$)|/\*|\*(?:\s|/|$)|--\s|<!--|\^+(?:\s|$))`)
	trailingComment = regexp.MustCompile(`\s(?://|#\s|/\*|--\s|<!--|<--|←|⟵)`)
)

// parseQuote returns nil for a quote with nothing in it.
func parseQuote(text string) *quote {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	literal := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	unnumbered := withoutNumbers(withoutFence(literal))
	q := &quote{trivial: true}
	for _, rows := range [][]string{literal, unnumbered, diffSide(unnumbered, '+', '-'), diffSide(unnumbered, '-', '+')} {
		whole := squash(strings.Join(rows, "\n"))
		if whole == "" || slices.ContainsFunc(q.readings, func(r reading) bool { return r.whole == whole }) {
			continue
		}
		common := weigh(whole) == 0
		if len(whole) > 2 && (!common || len(wordsOf(whole)) > 1) {
			q.trivial = false
			q.readings = append(q.readings, reading{whole: whole, pieces: piecesOf(rows), common: common})
		}
	}
	return q
}

func withoutFence(rows []string) []string {
	if len(rows) == 1 {
		return []string{strings.Trim(rows[0], "` \t")}
	}
	return slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return strings.HasPrefix(strings.TrimSpace(row), "```") })
}

// withoutNumbers removes line numbers, if at least half of the rows have one.
func withoutNumbers(rows []string) []string {
	bare := make([]string, len(rows))
	balance := 0
	for i, row := range rows {
		bare[i] = row[len(lineNumber.FindString(row)):]
		if bare[i] != row {
			balance++
		} else if strings.TrimSpace(row) != "" {
			balance--
		}
	}
	if balance < 0 {
		return rows
	}
	return bare
}

// diffSide reads rows as a diff and returns one side of it, or nothing if no row has a marker.
func diffSide(rows []string, keep, drop byte) []string {
	var side []string
	marked := false
	for _, row := range rows {
		trimmed := strings.TrimLeft(row, " \t")
		switch {
		case trimmed == "", strings.HasPrefix(row, "+++ "), strings.HasPrefix(row, "--- "), strings.HasPrefix(row, "diff --git "):
		case strings.HasPrefix(row, "@@"):
			side, marked = append(side, "..."), true
		case row[0] == drop:
			marked = true
		case trimmed[0] == keep && (row[0] == keep || keep == '+'), row[0] == '>':
			side, marked = append(side, trimmed[1:]), true
		default:
			side = append(side, row)
		}
	}
	if !marked {
		return nil
	}
	return side
}

func piecesOf(rows []string) []piece {
	var pieces []piece
	cut := false
	for _, row := range rows {
		opener := len(commentOpener.FindString(row))
		comment := opener > 0
		code, remark := row, ""
		if at := trailingComment.FindStringIndex(row[opener:]); at != nil {
			code, remark = row[:opener+at[0]], row[opener+at[0]:]
		}
		parts := elision.Split(code, -1)
		for i, part := range parts {
			cut = cut || i > 0
			p := piece{text: squash(part), weight: weigh(part), comment: comment, afterCut: cut}
			if remark != "" && i == len(parts)-1 {
				p.text, p.bare = squash(part+remark), p.text
			}
			if p.text != "" && len(pieces) < maxPieces {
				pieces, cut = append(pieces, p), false
			}
		}
		// A comment of the reviewer's often stands for code that is left out.
		cut = cut || comment || remark != ""
	}
	return pieces
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(char rune) bool { return !isWord(char) })
}

// weigh counts the letters and digits that say something about which code this is.
func weigh(text string) int {
	weight := 0
	for _, word := range wordsOf(text) {
		if !slices.Contains(stockWords, word) {
			weight += len(word)
		}
	}
	return weight
}

// stockWords are found in code of every sort.
var stockWords = strings.Fields("else end fi done esac do then try finally default return break continue pass nil null None true false True False err 0 1")
