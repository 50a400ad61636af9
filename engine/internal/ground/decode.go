package ground

import (
	"bytes"
	"strings"

	"github.com/reviewctl/reviewctl/schemas/plaintext"
)

// Decode returns source as UTF-8, and reports whether it is text at all.
func Decode(data []byte) (string, bool) {
	data, err := plaintext.Decode(data)
	if err != nil || bytes.Count(data, []byte{0})*10 > len(data) {
		return "", false
	}
	return strings.ToValidUTF8(string(data), "\ufffd"), true
}
