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
	var bare, painted strings.Builder
	for _, s := range spans {
		clean := strings.ReplaceAll(text.Printable(s.text), "\n", " ")
		bare.WriteString(clean)
		if p.color && s.style != plain && clean != "" {
			clean = "\x1b[" + string(s.style) + "m" + clean + "\x1b[0m"
		}
		painted.WriteString(clean)
	}
	line := painted.String()
	if inert := view.Inert(bare.String()); inert != bare.String() {
		line = inert
	}
	p.out.WriteString(strings.TrimRight(line, " \t"))
	p.out.WriteByte('\n')
}

func (p *printer) heading(title string) {
	p.line()
	p.line(span{bold, title})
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

// prose writes at most limit lines of a reviewer's Markdown, wrapping all but code.
func (p *printer) prose(margin, markdown string, limit int) {
	lines := strings.Split(strings.Trim(text.Printable(markdown), "\n"), "\n")
	inCode := false
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		switch {
		case i == limit && len(lines) > limit+1:
			p.line(span{dim, margin + "… " + view.Count(len(lines)-limit, "more line")})
			return
		case strings.HasPrefix(content, "```"):
			inCode = !inCode
		case inCode:
			p.line(span{plain, margin + "  "}, span{cyan, untab(line)})
		case length(margin+line) <= width || len(line)-len(content) > width/2:
			p.line(span{plain, margin + line})
		default:
			p.hang(span{plain, margin + line[:len(line)-len(content)]}, span{plain, content})
		}
	}
}

// table lines up columns. The first row is the header.
func (p *printer) table(margin string, rows [][]span) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], length(cell.text))
		}
	}
	for _, row := range rows {
		line := []span{{plain, margin}}
		for i, cell := range row {
			line = append(line, cell, span{plain, strings.Repeat(" ", widths[i]-length(cell.text)+2)})
		}
		p.line(line...)
	}
}

func length(s string) int { return utf8.RuneCountInString(s) }

func untab(s string) string { return strings.ReplaceAll(s, "\t", "    ") }
