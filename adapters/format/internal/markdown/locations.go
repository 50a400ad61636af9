package markdown

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

const lineRange = `~?L?(\d{1,9})(?:(?:-|–|—|\.\.)L?(\d{1,9}))?(?::\d+)?\+?`

var (
	link       = regexp.MustCompile(`\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\(<?([^()<>]*)>?\)((?::\d[\d,–-]*)?)`)
	linkLine   = regexp.MustCompile(`(?:#L|:)(\d+(?:-L?\d+)?)$`)
	spanLine   = regexp.MustCompile("`(:\\d[\\d–-]*)")
	token      = regexp.MustCompile("`[^`]+`|(?:[^\\s,;()`]*\\([\\w.-]+\\)/)*[^\\s,;()`]+")
	permalink  = regexp.MustCompile(`https?://[^\s()<>]+?/(?:blob|src/commit|src/branch)/[^/\s]+/([^\s#?<>]+)(?:\?[^\s#]*)?#L(\d+)(?:C\d+)?(?:-L?(\d+)(?:C\d+)?)?`)
	wordyRange = regexp.MustCompile(`(?i)(?:(?:around|near|about|approx\.?|on|~) ?)?\blines?[:*]* ?~?(\d+)(?: ?(?:to|through|-|–) ?(\d+))?`)
	lineFirst  = regexp.MustCompile("\\bL(\\d+(?:-\\d+)?) (?:of|in) (`[^`]+`|\\S+)")
	pathLines  = regexp.MustCompile(`^(.+?)(?::|#L)` + lineRange + `$`)
	bareLines  = regexp.MustCompile(`^[:#]?` + lineRange + `$`)
	fileName   = regexp.MustCompile(`^(?:[^\s(){}=<>"'|*]*[\w\]+-]\.[a-z][a-z0-9]{0,9}|[\w./-]*(?:[A-Z][a-z]+file|LICENSE|CODEOWNERS|README)|(?:[\w./-]*/)?\.[a-z][\w.-]+)$`)
	folderPath = regexp.MustCompile(`^[^\s(){}=<>"'|*]*\w/[\w.@+-]*\w$`)
)

// scan reads the places in a text. It also returns how many other words there are, and whether a place is first.
func scan(text string) (locations []schemas.Location, otherWords int, leading bool) {
	text = link.ReplaceAllStringFunc(text[:min(len(text), maxHead)], unlink)
	text = permalink.ReplaceAllStringFunc(text, func(address string) string { return "`" + fromPermalink(address) + "`" })
	if strings.Contains(text, "ine") {
		text = strings.ReplaceAll(wordyRange.ReplaceAllString(text, " L$1-$2 "), "- ", " ")
		text = lineFirst.ReplaceAllString(strings.Join(strings.Fields(text), " "), "$2 L$1")
	}
	text = spanLine.ReplaceAllString(text, "$1`")
	path := "" // that bare line numbers belong to
	for _, t := range token.FindAllString(text, -1) {
		for _, piece := range pieces(t) {
			l, ok := parseLocation(piece, t[0] == '`', path)
			switch {
			case ok && len(locations) > 0 && locations[len(locations)-1] == (schemas.Location{Path: l.Path}):
				locations[len(locations)-1] = l // "`a.go`, lines 3-4"
			case ok:
				leading = leading || len(locations)+otherWords == 0
				locations, path = append(locations, l), l.Path
			case !among(strings.ToLower(piece), "|and|also|vs|at|in|line|lines|file|&|+|/|—|–|-|→"):
				otherWords, path = otherWords+1, ""
			}
		}
	}
	return locations, otherWords, leading
}

// unlink turns a link into a code span of its text, with the line of its target if the text has none.
func unlink(whole string) string {
	m := link.FindStringSubmatch(whole)
	text := strings.Trim(m[1], "`") + m[3]
	if permalink.MatchString(m[2]) {
		return "`" + fromPermalink(m[2]) + "`"
	}
	if line := linkLine.FindStringSubmatch(m[2]); line != nil && fileName.MatchString(text) {
		text += ":" + line[1]
	}
	return "`" + strings.ReplaceAll(text, "`", "") + "`"
}

func fromPermalink(address string) string {
	m := permalink.FindStringSubmatch(address)
	if path, err := url.PathUnescape(m[1]); err == nil {
		m[1] = path
	}
	return strings.TrimSuffix(m[1]+":"+m[2]+"-"+m[3], "-")
}

func pieces(token string) []string {
	if token[0] != '`' {
		return []string{strings.TrimRight(strings.Trim(token, `*"[]`), ".:*")}
	}
	list := strings.FieldsFunc(strings.Trim(token, "`"), func(r rune) bool { return r == ',' || r == ';' })
	for i := range list {
		list[i] = strings.TrimSpace(list[i])
	}
	return list
}

func parseLocation(piece string, inCode bool, previous string) (schemas.Location, bool) {
	if !strings.ContainsAny(piece, "./0123456789") && !strings.HasSuffix(piece, "file") && !among(piece, "LICENSE|CODEOWNERS|README") {
		return schemas.Location{}, false
	}
	if m := bareLines.FindStringSubmatch(piece); m != nil {
		return at(previous, m[1], m[2]), previous != ""
	}
	if strings.Contains(piece, "://") && !strings.HasPrefix(piece, "file:") {
		return schemas.Location{}, false
	}
	if m := pathLines.FindStringSubmatch(piece); m != nil {
		name := strings.NewReplacer(" ", "_", "(", "_", ")", "_").Replace(m[1])
		return at(reading.PathOrURI(m[1]), m[2], m[3]), (fileName.MatchString(name) || folderPath.MatchString(name)) && (m[3] != "" || !isHost(name))
	}
	isFile := fileName.MatchString(piece)
	return schemas.Location{Path: piece}, inCode && (isFile || folderPath.MatchString(piece)) || isFile && !among(piece, "e.g|i.e")
}

func at(path, line, endLine string) schemas.Location {
	l := schemas.Location{Path: path}
	l.Line, _ = strconv.Atoi(line)
	l.EndLine, _ = strconv.Atoi(endLine)
	return l
}

func locationsIn(text string) []schemas.Location {
	locations, _, _ := scan(text)
	return locations
}

func onlyLocations(text string) bool {
	if _, otherWords, _ := scan(text[:max(strings.IndexByte(text, ' '), 0)]); otherWords > 0 && text[0] != '`' && text[0] != '[' && text[0] != '*' && text[0] != '(' {
		return false // a sentence need not be searched to its end
	}
	locations, otherWords, _ := scan(text)
	return len(locations) > 0 && otherWords == 0
}

func startsWithLocation(text string) bool {
	_, _, leading := scan(text)
	return leading
}

// cited keeps the places that are plainly lines of files. In prose, a name without a line is as likely to be code,
// and one of no known type an image with its tag.
func cited(locations []schemas.Location) []schemas.Location {
	return slices.DeleteFunc(locations, func(l schemas.Location) bool { return l.Line == 0 || l.EndLine == 0 && !knownType(l.Path) })
}
