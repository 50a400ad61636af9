// Package terminal writes reports for people at a terminal or in a CI log.
package terminal

import (
	"bufio"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
)

// width is fixed, so that a report has the same bytes everywhere.
const width = 100

// style is the parameters of an ANSI colour sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

func (s style) bold() style { return style(view.Join(";", string(bold), string(s))) }

// span is text in one style. It is untrusted until the printer has written it.
type span struct {
	style style
	text  string
}

type printer struct {
	out   *bufio.Writer
	color bool
}

func newPrinter(w io.Writer, color bool) *printer {
	return &printer{out: bufio.NewWriter(w), color: color}
}

// line is the only way out, so no text can steer the terminal or a CI runner.
func (p *printer) line(spans ...span) {
	line := joined(spans, false)
	if inert := view.Inert(line); inert != line {
		line = inert
	} else if p.color {
		line = joined(spans, true)
	}
	_, _ = p.out.WriteString(strings.TrimRight(line, " \t")) // Flush reports a failure.
	_ = p.out.WriteByte('\n')
}

func joined(spans []span, color bool) string {
	var b strings.Builder
	for _, s := range spans {
		clean := strings.ReplaceAll(text.Printable(s.text), "\n", " ")
		if color && s.style != plain && clean != "" {
			clean = "\x1b[" + string(s.style) + "m" + clean + "\x1b[0m"
		}
		b.WriteString(clean)
	}
	return b.String()
}

func (p *printer) heading(title string) {
	p.line()
	p.line(span{bold, title})
}

// section writes a heading, unless the list under it has no items.
func (p *printer) section(title string, items int) {
	if items > 0 {
		p.heading(title)
	}
}

// hang writes wrapped text after a lead, and lines up the rest under its start.
func (p *printer) hang(lead span, body ...span) {
	margin := length(lead.text)
	line, used := []span{lead}, margin
	for _, s := range body {
		for word := range strings.FieldsSeq(s.text) {
			if used > margin && used+1+length(word) > width {
				p.line(line...)
				line, used = []span{{plain, strings.Repeat(" ", margin)}}, margin
			}
			if used > margin {
				word = " " + word
			}
			used += length(word)
			if last := &line[len(line)-1]; last.style == s.style {
				last.text += word
			} else {
				line = append(line, span{s.style, word})
			}
		}
	}
	p.line(line...)
}

// prose writes a reviewer's Markdown, wrapping all but code. The limit applies to the lines of text and to each
// code block apart, so that a long quote cannot crowd out what is said about it.
func (p *printer) prose(margin, markdown string, limit int) {
	left, first := limit, true
	for i, lines := range splitAtFences(markdown) {
		if len(lines) == 0 {
			continue
		}
		if !first {
			p.line()
		}
		first = false
		if i%2 == 1 {
			p.some(margin+"  ", lines, limit, func(line string) { p.line(span{plain, margin + "  "}, span{cyan, untab(line)}) })
			continue
		}
		if !p.some(margin, lines, left, func(line string) { p.wrapped(margin, line) }) {
			return
		}
		left = max(0, left-len(lines))
	}
}

// splitAtFences returns runs of text and of code in turn, starting with text, without blank lines at their ends.
func splitAtFences(markdown string) [][]string {
	runs := [][]string{nil}
	for line := range strings.SplitSeq(text.Printable(markdown), "\n") {
		last, content := &runs[len(runs)-1], strings.TrimSpace(line)
		if strings.HasPrefix(content, "```") && !strings.Contains(strings.TrimLeft(content, "`"), "`") && !strings.Contains(content, " ") {
			runs = append(runs, nil)
		} else if content != "" || len(*last) > 0 {
			*last = append(*last, line)
		}
	}
	for i := range runs {
		for len(runs[i]) > 0 && strings.TrimSpace(runs[i][len(runs[i])-1]) == "" {
			runs[i] = runs[i][:len(runs[i])-1]
		}
	}
	return runs
}

// some writes about limit lines and counts the rest. It reports whether it wrote them all.
func (p *printer) some(margin string, lines []string, limit int, write func(string)) bool {
	rest := len(lines) - limit
	if rest > 2 {
		lines = lines[:limit]
		defer p.line(span{dim, margin + "… " + view.Count(rest, "more line")})
	}
	for _, line := range lines {
		write(line)
	}
	return rest <= 2
}

func (p *printer) wrapped(margin, line string) {
	content := strings.TrimLeft(line, " \t")
	if indent := line[:len(line)-len(content)]; length(margin+line) > width && len(indent) < width/2 {
		p.hang(span{plain, margin + indent}, span{plain, content})
	} else {
		p.line(span{plain, margin + line})
	}
}

func length(s string) int { return utf8.RuneCountInString(s) }

func untab(s string) string { return strings.ReplaceAll(s, "\t", "    ") }
