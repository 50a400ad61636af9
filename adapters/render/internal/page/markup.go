package page

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/prose"
	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
)

// This file and the highlighter make all the HTML that the template does not escape.

// inline gives a title or a reason as HTML.
func inline(s string) template.HTML { return markup(prose.Line(s)) }

// block gives a reviewer's Markdown as HTML.
func block(s string) template.HTML { return markup(prose.Blocks(s)) }

func markup(nodes []prose.Node) template.HTML {
	var b strings.Builder
	writeNodes(&b, nodes)
	return template.HTML(b.String())
}

func writeNodes(b *strings.Builder, nodes []prose.Node) {
	for _, n := range nodes {
		switch n.Kind {
		case prose.Text:
			b.WriteString(html.EscapeString(n.Text))
		case prose.Code:
			b.WriteString("<code>" + html.EscapeString(n.Text) + "</code>")
		case prose.Link:
			fmt.Fprintf(b, `<a href="%s" rel="noopener noreferrer nofollow">%[1]s</a>`, html.EscapeString(n.Text))
		case prose.Break:
			b.WriteString("<br>")
		case prose.CodeBlock:
			b.WriteString(codeBlock(n.Language, n.Text))
		default:
			name, attributes := element(n)
			b.WriteString("<" + name + attributes + ">")
			writeNodes(b, n.Children)
			b.WriteString("</" + name + ">")
		}
	}
}

func element(n prose.Node) (name, attributes string) {
	switch n.Kind {
	case prose.Heading:
		return "p", ` class="lead"`
	case prose.Quote:
		return "blockquote", ""
	case prose.List:
		if n.Ordered {
			return "ol", fmt.Sprintf(` start="%d"`, n.Start)
		}
		return "ul", ""
	case prose.Item:
		return "li", ""
	case prose.Table:
		return "table", ""
	case prose.Row:
		return "tr", ""
	case prose.Cell:
		return "td", ""
	case prose.Emphasis:
		return "em", ""
	case prose.Strong:
		return "strong", ""
	}
	return "p", ""
}

// listing wraps lines of code. It can take the focus, so that a keyboard can scroll it.
func listing(lines []string) string {
	return `<pre tabindex="0"><code>` + strings.Join(lines, "") + "</code></pre>"
}

func row(class, gutter, code string) string {
	if gutter != "" {
		gutter = `<span class="gutter">` + gutter + "</span>"
	}
	return `<span class="` + view.Join(" ", "row", class) + `">` + gutter + code + "\n</span>"
}

func codeBlock(language, code string) string {
	if language == "diff" {
		return diffBlock("", code)
	}
	h, lines := newHighlighter(language), strings.Split(code, "\n")
	for i, line := range lines {
		lines[i] = row("", "", h.line(line))
	}
	return listing(lines)
}

func diffBlock(language, diff string) string {
	h, lines := newHighlighter(language), strings.Split(text.Printable(diff), "\n")
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "@@") || strings.HasPrefix(line, "+++ ") || strings.HasPrefix(line, "--- "):
			lines[i] = row("comment", " ", html.EscapeString(line))
		case strings.HasPrefix(line, "+"):
			lines[i] = row("added", "+", h.line(line[1:]))
		case strings.HasPrefix(line, "-"):
			lines[i] = row("removed", "-", h.line(line[1:]))
		default:
			lines[i] = row("", " ", h.line(strings.TrimPrefix(line, " ")))
		}
	}
	return listing(lines)
}

func firstPath(f view.Finding) string {
	if len(f.Locations) == 0 {
		return ""
	}
	return f.Locations[0].Path
}

func excerpt(f view.Finding) template.HTML {
	if f.Excerpt == nil || len(f.Excerpt.Lines) == 0 {
		return ""
	}
	h, lines := newHighlighter(firstPath(f)), make([]string, len(f.Excerpt.Lines))
	digits := len(fmt.Sprint(f.Excerpt.Line + len(lines)))
	for i, line := range f.Excerpt.Lines {
		class := ""
		if view.Cited(f, f.Excerpt.Line+i) {
			class = "cited"
		}
		lines[i] = row(class, fmt.Sprintf("%*d", digits, f.Excerpt.Line+i), h.line(text.Printable(line)))
	}
	return template.HTML(listing(lines))
}

func fixDiff(f view.Finding) template.HTML {
	diff := view.FixDiff(f)
	if diff == "" {
		return ""
	}
	return template.HTML(diffBlock(firstPath(f), diff))
}
