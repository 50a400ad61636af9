// Package markdown writes reports and findings as Markdown that is safe to post on a forge.
package markdown

import (
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/prose"
	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
)

// gap is a zero-width space. Forges find mentions and wiki links after rendering, where escapes are gone.
const gap = "\u200b"

// Inline gives untrusted text as one line that holds no HTML, comment, image or mention. Code spans and web
// addresses are kept. The result is fit for a heading, a list item or a table cell.
func Inline(s string) string { return lineStart(spans(prose.Line(s), true)) }

// Block gives untrusted Markdown as Markdown that holds no HTML, comment, image, mention or heading, and that
// leaves nothing open for the text after it.
func Block(s string) string { return blocks(prose.Blocks(s)) }

func blocks(nodes []prose.Node) string { return paragraphs(each(nodes, block)...) }

func block(n prose.Node) string {
	switch n.Kind {
	case prose.Heading:
		return spans([]prose.Node{{Kind: prose.Strong, Children: n.Children}}, false)
	case prose.CodeBlock:
		return fenced(n.Language, n.Text)
	case prose.Quote:
		return indent("> ", "> ", blocks(n.Children))
	case prose.List:
		items := make([]string, len(n.Children))
		for i, item := range n.Children {
			marker := "- "
			if n.Ordered {
				marker = strconv.Itoa(n.Start+i) + ". "
			}
			items[i] = indent(marker, strings.Repeat(" ", len(marker)), blocks(item.Children))
		}
		return view.Join("\n", items...)
	case prose.Table:
		rows := make([][]string, len(n.Children))
		for i, row := range n.Children {
			rows[i] = each(row.Children, func(cell prose.Node) string { return spans(cell.Children, true) })
		}
		return table(rows)
	}
	return view.Join("  \n", each(strings.Split(spans(n.Children, false), "\n"), lineStart)...)
}

// spans writes inline nodes. Neighbouring text is escaped as one, or its pieces could add up to markup.
func spans(nodes []prose.Node, cell bool) string {
	var b, literal strings.Builder
	for _, n := range nodes {
		s := marked(n, cell)
		if s == "" {
			literal.WriteString(n.Text)
			continue
		}
		b.WriteString(escape(literal.String()))
		literal.Reset()
		if s[0] == '`' && strings.HasSuffix(b.String(), "`") {
			b.WriteString(gap)
		}
		b.WriteString(s)
	}
	return b.String() + escape(literal.String())
}

// marked gives a span with its markup, or "" if it is to be plain text. A table would split a code span at "|",
// so where one may be near, such a span is text.
func marked(n prose.Node, cell bool) string {
	switch n.Kind {
	case prose.Code:
		if !cell || !strings.Contains(n.Text, "|") {
			return noAddress(n.Text) + codeSpan(n.Text)
		}
	case prose.Link:
		return "<" + n.Text + ">"
	case prose.Break:
		return "\n"
	case prose.Emphasis:
		return emphasis("*", spans(n.Children, cell))
	case prose.Strong:
		return emphasis("**", spans(n.Children, cell))
	}
	return ""
}

// noAddress goes before a code span. A mail address may hold a backtick, so a word just before the span could
// join its text in a link, and leave the rest of the span as live markup.
func noAddress(code string) string {
	if _, host, found := strings.Cut(code, "@"); found && strings.Contains(host, ".") {
		return gap
	}
	return ""
}

func emphasis(mark, s string) string {
	if s = strings.TrimSpace(strings.ReplaceAll(s, "\n", " ")); s == "" {
		return ""
	}
	return mark + s + mark
}

// escape makes text literal. It also keeps a bare address from becoming a link, because such a link runs to the
// next space and would swallow the backtick or backslash that guards what follows.
func escape(s string) string {
	var b strings.Builder
	for i := range len(s) {
		c, rest := s[i], s[i+1:]
		switch {
		case c == '<':
			b.WriteString("&lt;")
		case c == '&' && (rest == "" || rest[0] != ' '):
			b.WriteString("&amp;")
		case c == '@':
			b.WriteString("@" + gap)
		case c == '[' && strings.HasPrefix(rest, "["):
			b.WriteString(`\[` + gap)
		case c == '_' && i > 0 && alphanumeric(s[i-1]) && rest != "" && alphanumeric(rest[0]):
			b.WriteByte(c)
		case strings.IndexByte("\\`*_[]~|$", c) >= 0,
			c == ':' && strings.HasPrefix(rest, "//"),
			c == '.' && i >= 3 && strings.EqualFold(s[i-3:i], "www"):
			b.WriteByte('\\')
			b.WriteByte(c)
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}

func alphanumeric(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }

// lineStart keeps a line from opening a block, a slash command or a workflow command.
func lineStart(line string) string {
	line = strings.TrimSpace(line)
	rest := strings.TrimLeft(line, "0123456789")
	switch {
	case rest == "":
		return line
	case rest == line && strings.IndexByte("#>+-=:/", line[0]) >= 0:
		return `\` + line
	case rest != line && (rest[0] == '.' || rest[0] == ')') && (len(rest) == 1 || rest[1] == ' ' || rest[1] == '\t'):
		return line[:len(line)-len(rest)] + `\` + rest
	}
	return view.Inert(line)
}

// indent puts first before the first line of s, and rest before the others.
func indent(first, rest, s string) string {
	if s == "" {
		return ""
	}
	lines := strings.Split(s, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] == "" {
			lines[i] = strings.TrimRight(rest, " ")
		} else {
			lines[i] = rest + lines[i]
		}
	}
	return first + strings.Join(lines, "\n")
}

// table joins cells that are already safe. The first row is the header.
func table(rows [][]string) string {
	var lines []string
	for i, row := range rows {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
		if i == 0 {
			lines = append(lines, "|"+strings.Repeat("---|", len(row)))
		}
	}
	return strings.Join(lines, "\n")
}
