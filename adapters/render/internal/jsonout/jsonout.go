// Package jsonout writes JSON that is safe to print.
package jsonout

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

var commands = strings.NewReplacer("##[", `##\u005b`, "##vso[", `##vso\u005b`)

// Write writes value as indented JSON. What could steer a terminal or a CI runner is written as a \u escape, so
// the value is unchanged.
func Write(w io.Writer, value any) error {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	out := make([]byte, 0, b.Len())
	for _, r := range commands.Replace(b.String()) {
		if r >= 0x7f && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	_, err := w.Write(out)
	return err
}
