package checkstyle

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
)

// toUTF8 decodes a document by its declaration. Shells re-encode output and leave the declaration as it was, so
// text that is valid UTF-8 is taken as that, and other text that claims to be Unicode as Windows-1252.
func toUTF8(data []byte) ([]byte, error) {
	if utf8.Valid(data) {
		return data, nil
	}
	name := declaredEncoding(data)
	if name == "" || strings.HasPrefix(name, "utf") {
		return charmap.Windows1252.NewDecoder().Bytes(data)
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("the encoding %s is unknown; save the report as UTF-8", reading.Quote(name))
	}
	return encoding.NewDecoder().Bytes(data)
}

func declaredEncoding(data []byte) string {
	declaration, _, _ := bytes.Cut(data[:min(len(data), 200)], []byte("?>"))
	_, value, _ := strings.Cut(strings.ToLower(string(declaration)), "encoding")
	value = strings.TrimLeft(value, " =\"'")
	return value[:max(strings.IndexAny(value, `"'`), 0)]
}
