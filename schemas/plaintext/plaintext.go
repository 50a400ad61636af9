// Package plaintext turns a file's bytes into text. The engine and the adapters share it, so that they agree on what
// a file's lines are.
package plaintext

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding/unicode"
)

// Decode returns data as UTF-8 with no byte order mark and with LF line endings. It reads UTF-16 with or
// without a mark, and leaves other bytes as they are.
func Decode(data []byte) (_ []byte, err error) {
	if order, ok := utf16Order(data); ok {
		if len(data)%2 != 0 {
			return nil, errors.New("the text is UTF-16 but ends in mid-character; save it again as UTF-8")
		}
		if data, err = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data); err != nil {
			return nil, err
		}
	}
	data = bytes.TrimLeft(data, "\ufeff")
	if bytes.IndexByte(data, '\r') < 0 {
		return data, nil
	}
	if bytes.IndexByte(data, '\n') < 0 {
		return bytes.ReplaceAll(data, []byte("\r"), []byte("\n")), nil
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), nil
}

// utf16Order recognises UTF-16 by its mark, or by the zero bytes of its first two characters.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return unicode.BigEndian, true
	case len(data) < 4:
		return unicode.BigEndian, false
	case data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return unicode.LittleEndian, true
	}
	return unicode.BigEndian, data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0
}
