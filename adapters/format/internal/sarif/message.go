package sarif

import (
	"cmp"
	"strconv"
	"strings"
)

// text returns a message with its arguments filled in.
func (r *reader) text(m message, of rule) string {
	template := m.Text
	if template == "" && m.ID != "" {
		template = cmp.Or(of.Messages[m.ID].Text, of.component.Messages[m.ID].Text, r.Tool.Driver.Messages[m.ID].Text)
	}
	template = cmp.Or(template, m.Markdown)
	*r.budget -= len(template)
	if template == "" {
		return strings.Join(m.Arguments, ", ")
	}
	// Tools that use no arguments do not double their braces, and often quote code that has them.
	if len(m.Arguments) == 0 && m.Text != "" {
		return template
	}
	var b strings.Builder
	for rest := template; rest != "" && *r.budget >= 0; {
		var piece string
		piece, rest = nextPiece(rest, m.Arguments)
		*r.budget -= len(piece)
		b.WriteString(piece)
	}
	return b.String()
}

// nextPiece expands the start of a template: a doubled brace, a placeholder, or plain text.
func nextPiece(template string, arguments []string) (piece, rest string) {
	if strings.HasPrefix(template, "{{") || strings.HasPrefix(template, "}}") {
		return template[:1], template[2:]
	}
	if end := strings.IndexByte(template[:min(len(template), 8)], '}'); template[0] == '{' && end > 0 {
		if i, err := strconv.Atoi(template[1:end]); err == nil && i >= 0 && i < len(arguments) {
			return arguments[i], template[end+1:]
		}
	}
	if next := strings.IndexAny(template[1:], "{}"); next >= 0 {
		return template[:next+1], template[next+1:]
	}
	return template, ""
}
