package sarif

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var placeholder = regexp.MustCompile(`\{\{|\}\}|\{\d{1,6}\}`)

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
	return placeholder.ReplaceAllStringFunc(template, func(piece string) string {
		if piece == "{{" || piece == "}}" {
			return piece[:1]
		}
		if i, _ := strconv.Atoi(strings.Trim(piece, "{}")); i < len(m.Arguments) && *r.budget >= 0 {
			piece = m.Arguments[i]
		}
		*r.budget -= len(piece)
		return piece
	})
}
