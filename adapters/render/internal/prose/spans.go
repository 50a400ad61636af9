package prose

import (
	"bufio"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	tohtml "github.com/yuin/goldmark/renderer/html"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
)

// Line reads a title or a reason. It knows code spans and web addresses, and takes all else literally.
func Line(s string) []Node {
	s = text.Line(s)
	var nodes []Node
	for {
		before, rest, found := strings.Cut(s, "`")
		if !found {
			break
		}
		fence := "`" + rest[:len(rest)-len(strings.TrimLeft(rest, "`"))]
		code, after, closed := strings.Cut(rest[len(fence)-1:], fence)
		if !closed {
			break
		}
		nodes = append(appendText(nodes, before), Node{Kind: Code, Text: strings.TrimSpace(code)})
		s = after
	}
	return appendText(nodes, s)
}

// appendText adds text, with each web address in it as a link.
func appendText(nodes []Node, s string) []Node {
	start, offset := 0, 0
	for word := range strings.SplitAfterSeq(s, " ") {
		bare := strings.TrimLeft(word, "(")
		from := offset + len(word) - len(bare)
		offset += len(word)
		if !strings.HasPrefix(bare, "http") {
			continue
		}
		bare = strings.TrimRight(bare, " .,;:!?)")
		if address := view.WebURL(bare); address != "" {
			nodes = append(nodes, Node{Kind: Text, Text: s[start:from]}, Node{Kind: Link, Text: address})
			start = from + len(bare)
		}
	}
	if start == len(s) {
		return nodes
	}
	return append(nodes, Node{Kind: Text, Text: s[start:]})
}

// run gathers spans, and joins neighbouring pieces of text so that escapers see them whole.
type run struct {
	nodes   []Node
	pending strings.Builder
}

func (r *run) add(nodes ...Node) {
	for _, n := range nodes {
		if n.Kind == Text {
			r.pending.WriteString(n.Text)
		} else {
			r.nodes = append(r.done(), n)
		}
	}
}

func (r *run) done() []Node {
	s := strings.ReplaceAll(text.Printable(r.pending.String()), "\n", " ")
	r.pending.Reset()
	return appendText(r.nodes, s)
}

func (r reader) spans(parent ast.Node, depth int) []Node {
	var out run
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		out.add(r.span(n, depth)...)
	}
	return out.done()
}

func (r reader) span(n ast.Node, depth int) []Node {
	switch n := n.(type) {
	case *ast.Text:
		words := plain(unescape(n.Value(r)))
		if n.HardLineBreak() {
			return []Node{words, {Kind: Break}}
		} else if n.SoftLineBreak() {
			words.Text += " "
		}
		return []Node{words}
	case *ast.CodeSpan:
		var code strings.Builder
		for part := n.FirstChild(); part != nil; part = part.NextSibling() {
			if part, ok := part.(*ast.Text); ok {
				code.Write(part.Value(r))
			}
		}
		return []Node{{Kind: Code, Text: strings.ReplaceAll(code.String(), "\n", " ")}}
	case *ast.RawHTML:
		return []Node{plain(string(n.Segments.Value(r)))}
	case *ast.AutoLink:
		return link(string(n.Label(r)), nil)
	case *ast.Link:
		return link(unescape(n.Destination), r.spans(n, depth+1))
	case *ast.Image:
		nodes := append([]Node{plain("[image: ")}, r.spans(n, depth+1)...)
		return append(nodes, plain("]"))
	case *ast.Emphasis:
		if depth < maxDepth {
			kind := Emphasis
			if n.Level > 1 {
				kind = Strong
			}
			return appendFilled(nil, Node{Kind: kind, Children: r.spans(n, depth+1)})
		}
	}
	return r.spans(n, depth)
}

// link shows where a link leads beside its label. Only a web address stays a link.
func link(destination string, label []Node) []Node {
	target := plain(destination)
	if address := view.WebURL(destination); address != "" {
		target = Node{Kind: Link, Text: address}
	}
	switch {
	case len(label) == 0 || label[len(label)-1].Text == target.Text:
		return append(label[:max(0, len(label)-1)], target)
	case target.Kind != Link:
		return label
	}
	return append(label, plain(" ("), target, plain(")"))
}

func plain(s string) Node { return Node{Kind: Text, Text: s} }

// unescape resolves backslash escapes and entities as Markdown does, by way of the HTML for them.
func unescape(raw []byte) string {
	var b strings.Builder
	w := bufio.NewWriterSize(&b, len(raw))
	tohtml.DefaultWriter.Write(w, raw)
	_ = w.Flush() // a Builder cannot fail
	return html.UnescapeString(b.String())
}
