package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

type blockKind int

const (
	prose blockKind = iota
	heading
	code
	row       // of a table
	rule      // a line across the page
	foldStart // the summary of a details element
	foldEnd
)

// block is a heading, a paragraph, a table row or a piece of code, with what it stands in.
type block struct {
	kind        blockKind
	text        string // without the marks of its heading, list item or fence
	first, last int    // its lines, counted from 1
	level       int    // of a heading
	depth       int    // how many list items it stands in
	marker      marker // if it starts a list item
	list        int    // tells the items of one list from those of the next
	number      int    // of an ordered item
	quoted      bool   // it stands in a block quote
	language    string // of fenced code
	afterField  bool   // the line above it is a field
	object      bool   // it is an object in a list of JSON
	closing     bool   // it is the last of the text
	fenced      bool
	unclosed    bool
}

// opening is as much of a text as the patterns for its start need. Their cost grows with what they are given.
func opening(text string) string {
	return text[:min(len(text), 128)]
}

type marker int

const (
	noMarker marker = iota
	bullet
	ordered
)

// split flattens a document into its blocks. Only block structure is parsed, and not HTML blocks or underlined
// headings: the first would hide findings, and the second would turn "None." above a rule into a heading.
func split(lines []string, foreign bool) []block {
	data := []byte(strings.Join(lines, "\n"))
	root := parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	)).Parse(gmtext.NewReader(data))
	s := splitter{data: data, lines: lines, foreign: foreign, offsets: reading.Lines{Data: data}}
	if s.children(root, block{}); len(s.blocks) > 0 {
		s.blocks[len(s.blocks)-1].closing = true
	}
	return s.blocks
}

type splitter struct {
	data    []byte
	lines   []string
	offsets reading.Lines
	blocks  []block
	lists   int
	foreign bool
}

func (s *splitter) inEnglish(line string) string {
	if s.foreign {
		return translate(line)
	}
	return line
}

// children adds the blocks under a node. The template says what they stand in.
func (s *splitter) children(parent ast.Node, template block) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		b := template
		switch node := node.(type) {
		case *ast.List:
			s.lists++
			b.depth, b.marker, b.number, b.list = b.depth+1, bullet, node.Start, s.lists
			if node.IsOrdered() {
				b.marker = ordered
			}
			for item := node.FirstChild(); item != nil; item = item.NextSibling() {
				s.children(item, b)
				b.number++
			}
		case *ast.Blockquote:
			b.quoted = true
			s.children(node, b)
		case *ast.Heading:
			b.kind, b.level = heading, node.Level
			s.add(b, node)
		case *ast.ThematicBreak:
			b.kind, b.first = rule, s.offsets.At(node.Pos())
			b.last = b.first
			s.blocks = append(s.blocks, b)
		case *ast.CodeBlock:
			b.kind = code
			s.add(b, node)
		case *ast.FencedCodeBlock:
			s.fence(b, node)
		case *ast.Paragraph, *ast.TextBlock:
			s.paragraph(b, node)
		}
		template.marker = noMarker
	}
}

func (s *splitter) add(b block, node ast.Node) {
	if n := node.Lines().Len(); n > 0 {
		b.first, b.last = s.offsets.At(node.Lines().At(0).Start), s.offsets.At(node.Lines().At(n-1).Start)
		b.text = strings.TrimRight(string(node.Lines().Value(s.data)), "\n")
		if b.kind == heading {
			b.text = s.inEnglish(withoutHTML(b.text))
		}
		s.blocks = append(s.blocks, b)
	}
}

func (s *splitter) fence(b block, node *ast.FencedCodeBlock) {
	b.kind, b.fenced = code, true
	b.language = strings.ToLower(string(node.Language(s.data)))
	b.text = strings.TrimRight(string(node.Lines().Value(s.data)), "\n")
	b.first = s.offsets.At(node.Pos())
	b.last = min(b.first+node.Lines().Len(), len(s.lines))
	if b.last < len(s.lines) && isFence(s.lines[b.last]) {
		b.last++
	} else {
		b.unclosed = true
	}
	s.blocks = append(s.blocks, b)
}

func isFence(line string) bool {
	line = strings.TrimLeft(line, " \t>")
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// paragraph adds a paragraph, in pieces where its writer left out the blank line before something new.
func (s *splitter) paragraph(b block, node ast.Node) {
	var piece []string
	flush := func() {
		if len(piece) > 0 {
			b.text, b.last = strings.Join(piece, "\n"), b.first+len(piece)-1
			s.blocks = append(s.blocks, b)
			f, name, _ := parseField(piece[0])
			b.marker, b.afterField, piece = noMarker, f != noField && (b.afterField || !among(name, "issue|suggestion")), nil
		}
	}
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		for _, line := range linesOf(string(bytes.TrimSpace(segment.Value(s.data)))) {
			line.text = s.inEnglish(line.text)
			alone := line.kind != prose || standsAlone(line.text, piece)
			if alone || startsAnew(line.text, piece) {
				flush()
			}
			if len(piece) == 0 {
				b.kind, b.level, b.first = line.kind, line.level, s.offsets.At(segment.Start)
				if indentOf(s.lines[b.first-1]) == 0 && b.marker == noMarker && i > 0 {
					b.depth = 0 // a lazy continuation, which its writer meant to stand outside the list
				}
			}
			if piece = append(piece, line.text); alone {
				flush()
			}
		}
	}
	flush()
}

// endsSentence reports whether the next line cannot be the rest of a sentence that was wrapped.
func endsSentence(before []string) bool {
	if len(before) == 0 {
		return true
	}
	last := before[len(before)-1]
	return len(last) < 60 || strings.ContainsAny(last[len(last)-1:], ".:!?*)`")
}

func standsAlone(line string, before []string) bool {
	if !endsSentence(before) || len(line) > 300 {
		return false
	}
	f, _, value := parseField(line)
	return f != noField && value != "" && f != titleField && f != textField && f != fixField && f != detailField && !strings.HasSuffix(line, ",") && (len(line) < 60 || f == placeField) ||
		len(line) < 16 && saysNone(line) || isTitleLine(line) && sectionOf(line).exact
}

func startsAnew(line string, before []string) bool {
	if len(before) == 0 {
		return true
	}
	if f, _, _ := parseField(line); f != noField {
		return endsSentence(before) || line[0] < 'a'
	}
	var h head
	h.cutLeads(opening(line), false)
	wrapped := !endsSentence(before)
	return h.id != "" && (line[0] > '9' || line[0] == '*' || !wrapped) || h.rating.severity != "" && (!wrapped || line[0] < 'a' && line[0] != '(') && line[0] != '(' ||
		!wrapped && (sign.MatchString(line) || verdictOf(line, true) == schemas.RequestChanges)
}

func indentOf(line string) int {
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// source returns blocks as they were written, less the indentation of the first.
func source(lines []string, blocks []*node) string {
	var b strings.Builder
	for i, each := range blocks {
		if lines == nil || each.kind == row { // it has no lines of its own
			b.WriteString(each.text + "\n")
			continue
		}
		if i > 0 && each.last == blocks[i-1].last {
			continue
		}
		if i > 0 && each.first > blocks[i-1].last+1 {
			b.WriteByte('\n')
		}
		indent := indentOf(lines[blocks[0].first-1])
		if blocks[0].kind == code && !blocks[0].fenced {
			indent = 0
		}
		for _, line := range lines[each.first-1 : each.last] {
			b.WriteString(line[min(indent, indentOf(line)):])
			b.WriteByte('\n')
		}
	}
	return strings.TrimRight(b.String(), " \n")
}
