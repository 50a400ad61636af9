// Package prose reads untrusted Markdown into a tree that can hold nothing harmful: it has no node for HTML or
// for an image. Each format writes the tree out again, and so never passes on the reviewer's own markup.
package prose

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"

	"github.com/reviewctl/reviewctl/adapters/text"
)

// Kind is what a node is.
type Kind int

// The blocks, then the spans. A List holds Items, and a Table holds Rows of Cells.
const (
	Paragraph Kind = iota
	Heading
	CodeBlock
	Quote
	List
	Item
	Table
	Row
	Cell

	Text
	Code
	Emphasis
	Strong
	Link
	Break
)

// Node is a block or a span. Text is the content of a Text, Code or CodeBlock, and the web address of a Link.
type Node struct {
	Kind     Kind
	Text     string
	Language string // of a CodeBlock, as the reviewer wrote it
	Ordered  bool   // of a List
	Start    int    // of an ordered List
	Children []Node
}

const (
	maxDepth  = 12
	maxIndent = 200
	// The parser's time grows with the square of the markup in a paragraph.
	maxMarkup = 1000
)

// markdown knows no link definitions: a long one that is used many times would swell the output.
var markdown = goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParser(parser.NewParser(
	parser.WithBlockParsers(parser.DefaultBlockParsers()...),
	parser.WithInlineParsers(parser.DefaultInlineParsers()...),
))).Parser()

// Blocks parses Markdown. Text that is too complex to parse quickly becomes one code block.
func Blocks(s string) []Node {
	s = text.Printable(s)
	if strings.TrimSpace(s) == "" {
		return nil
	}
	if tooComplex(s) {
		return []Node{{Kind: CodeBlock, Text: s}}
	}
	r := reader(s)
	return r.blocks(markdown.Parse(source.NewReader(r)), 0)
}

// tooComplex reports whether parsing would cost far more than the text's length.
func tooComplex(s string) bool {
	for paragraph := range strings.SplitSeq(s, "\n\n") {
		markup, rows, columns := 0, 0, 0
		for line := range strings.Lines(paragraph) {
			rows++
			columns = max(columns, strings.Count(line, "|"))
			if len(line)-len(strings.TrimLeft(line, " \t>-+*0123456789.)")) > maxIndent {
				return true
			}
		}
		for _, mark := range "[]<*_`" {
			markup += strings.Count(paragraph, string(mark))
		}
		// The parser pads every row of a table to the header's width.
		if markup > maxMarkup || rows*columns > len(paragraph) {
			return true
		}
	}
	return false
}

// reader is the source that the parser's nodes point into.
type reader []byte

func (r reader) blocks(parent ast.Node, depth int) []Node {
	var nodes []Node
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Paragraph, *ast.TextBlock:
			nodes = appendFilled(nodes, Node{Kind: Paragraph, Children: r.spans(n, 0)})
		case *ast.Heading:
			nodes = appendFilled(nodes, Node{Kind: Heading, Children: r.spans(n, 0)})
		case *ast.FencedCodeBlock:
			nodes = append(nodes, Node{Kind: CodeBlock, Text: r.lines(n), Language: string(n.Language(r))})
		case *ast.CodeBlock:
			nodes = append(nodes, Node{Kind: CodeBlock, Text: r.lines(n)})
		case *ast.HTMLBlock:
			markup := r.lines(n)
			if n.HasClosure() {
				markup = strings.Trim(markup+"\n"+string(n.ClosureLine.Value(r)), "\n")
			}
			nodes = append(nodes, Node{Kind: Paragraph, Children: Line(markup)})
		case *ast.ThematicBreak:
		case *extast.Table:
			nodes = append(nodes, r.table(n))
		default:
			nodes = append(nodes, r.container(n, depth)...)
		}
	}
	return nodes
}

// container reads a quote or a list. One that is nested too deeply gives its contents alone.
func (r reader) container(n ast.Node, depth int) []Node {
	if depth >= maxDepth {
		return r.blocks(n, depth)
	}
	list, ok := n.(*ast.List)
	if !ok {
		return appendFilled(nil, Node{Kind: Quote, Children: r.blocks(n, depth+1)})
	}
	node := Node{Kind: List, Ordered: list.IsOrdered(), Start: min(list.Start, 1_000_000)}
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		node.Children = appendFilled(node.Children, Node{Kind: Item, Children: r.blocks(item, depth+1)})
	}
	return appendFilled(nil, node)
}

func (r reader) table(n ast.Node) Node {
	table := Node{Kind: Table}
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []Node
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, Node{Kind: Cell, Children: r.spans(cell, 0)})
		}
		table.Children = append(table.Children, Node{Kind: Row, Children: cells})
	}
	return table
}

func (r reader) lines(n ast.Node) string {
	return strings.TrimRight(string(n.Lines().Value(r)), "\n")
}

func appendFilled(nodes []Node, n Node) []Node {
	if len(n.Children) == 0 {
		return nodes
	}
	return append(nodes, n)
}
