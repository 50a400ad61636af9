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

var tags = map[prose.Kind]string{
	prose.Paragraph: "p", prose.Heading: "p", prose.Quote: "blockquote", prose.List: "ul", prose.Item: "li",
	prose.Table: "table", prose.Row: "tr", prose.Cell: "td", prose.Emphasis: "em", prose.Strong: "strong",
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
			name, attributes := tags[n.Kind], ""
			if n.Kind == prose.Heading {
				attributes = ` class="lead"`
			} else if n.Ordered {
				name, attributes = "ol", fmt.Sprintf(` start="%d"`, n.Start)
			}
			b.WriteString("<" + name + attributes + ">")
			writeNodes(b, n.Children)
			b.WriteString("</" + name + ">")
		}
	}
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
	lines := highlight(language, code)
	for i, line := range lines {
		lines[i] = row("", "", line)
	}
	return listing(lines)
}

func diffBlock(language, diff string) string {
	lines := strings.Split(text.Printable(diff), "\n")
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "@@") || strings.HasPrefix(line, "+++ ") || strings.HasPrefix(line, "--- "):
			lines[i] = row("comment", " ", html.EscapeString(line))
		case strings.HasPrefix(line, "+"):
			lines[i] = row("added", "+", highlight(language, line[1:])[0])
		case strings.HasPrefix(line, "-"):
			lines[i] = row("removed", "-", highlight(language, line[1:])[0])
		default:
			lines[i] = row("", " ", highlight(language, strings.TrimPrefix(line, " "))[0])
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
	lines := view.Excerpt(f)
	if len(lines) == 0 {
		return ""
	}
	rows := highlight(firstPath(f), text.Printable(strings.Join(f.Excerpt.Lines, "\n")))
	digits := len(fmt.Sprint(f.Excerpt.Line + len(lines)))
	for i, line := range lines {
		class := ""
		if line.Cited {
			class = "cited"
		}
		rows[i] = row(class, fmt.Sprintf("%*d", digits, line.Number), rows[i])
	}
	return template.HTML(listing(rows))
}

func fixDiff(f view.Finding) template.HTML {
	diff := view.FixDiff(f)
	if diff == "" {
		return ""
	}
	return template.HTML(diffBlock(firstPath(f), diff))
}
