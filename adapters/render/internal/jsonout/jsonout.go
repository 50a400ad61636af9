// Package jsonout writes JSON that is safe to print.
package jsonout

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
)

// Write writes value as indented JSON. What could steer a terminal or a CI runner is written as a \u escape, so
// the value is unchanged.
func Write(w io.Writer, value any) error {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	data := b.Bytes()
	for _, command := range []string{"##", "##vso"} {
		if bytes.Contains(data, []byte(command+"[")) {
			data = bytes.ReplaceAll(data, []byte(command+"["), []byte(command+`\u005b`))
		}
	}
	_, err := w.Write(escapeControls(data))
	return err
}

func escapeControls(data []byte) []byte {
	var out []byte
	start := 0
	for i, r := range string(data) {
		if r >= 0x7f && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			out = fmt.Appendf(append(out, data[start:i]...), `\u%04x`, r)
			start = i + len(string(r))
		}
	}
	if out == nil {
		return data
	}
	return append(out, data[start:]...)
}
