package bots

import (
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/reviewctl/reviewctl/adapters/text"
)

const (
	maxTitle = 300
	// maxParsed bounds what is parsed for a title.
	maxParsed = 4000
)

var (
	paragraphEnd = regexp.MustCompile(`\n\n|\n\s*(?:[-*]|\d+\.) |` + fenceMark.String())
	sentenceEnd  = regexp.MustCompile(`[.!?]["')]? |[。！？]`)
	abbreviation = regexp.MustCompile(`(?i)(?:\b(?:e\.g|i\.e|vs|etc|cf|approx)|\.\.)\. $`)
	boldLine     = regexp.MustCompile(`\A\*\*[^*\n]+\*\*[ \t]*\n`)
)

// plain is a line of Markdown as a reader sees it.
func plain(markdown string) string { return finish(flatten(tidy(markdown))) }

// firstSentence is the start of the first paragraph that has words.
func firstSentence(markdown string) string {
	markdown = tidy(markdown)
	if heading := boldLine.FindString(markdown); heading != "" {
		return plain(heading)
	}
	for _, paragraph := range paragraphEnd.Split(markdown, -1) {
		prose := flatten(paragraph)
		if !strings.ContainsFunc(prose, unicode.IsLetter) {
			continue
		}
		for _, end := range sentenceEnd.FindAllStringIndex(prose, -1) {
			if !abbreviation.MatchString(prose[max(0, end[1]-10):end[1]]) {
				return finish(prose[:end[1]])
			}
		}
		return finish(prose)
	}
	return ""
}

func finish(prose string) string {
	return text.Clip(text.Line(strings.ReplaceAll(prose, codeSpace, " ")), maxTitle)
}

// flatten drops emphasis, links and tags. Spaces in code become codeSpace, so that no sentence ends there.
func flatten(markdown string) string {
	data := []byte(strings.ReplaceAll(text.Clip(strings.TrimSpace(markdown), maxParsed), lessThan, "<"))
	var out strings.Builder
	_ = ast.Walk(goldmark.DefaultParser().Parse(source.NewReader(data)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n := node.(type) {
		case *ast.Text:
			if entering {
				out.WriteString(words(n, data))
			}
		case *ast.AutoLink:
			if entering {
				out.Write(n.Label(data))
			}
		case *ast.Heading:
			if !entering {
				return ast.WalkStop, nil
			}
		}
		return ast.WalkContinue, nil
	}) // the visitor returns no error
	return text.Squeeze(out.String())
}

func words(n *ast.Text, data []byte) string {
	if n.Parent().Kind() == ast.KindCodeSpan {
		return strings.ReplaceAll(html.UnescapeString(string(n.Value(data))), " ", codeSpace)
	}
	// A pattern may have taken the other half of a bold span.
	prose := strings.ReplaceAll(string(n.Value(data)), "**", "")
	prose = html.UnescapeString(string(util.UnescapePunctuations([]byte(prose))))
	if n.SoftLineBreak() || n.HardLineBreak() {
		prose += " "
	}
	return prose
}
