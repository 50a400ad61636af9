// Package text reads text as people really save it, and makes untrusted text safe to print.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// Decode returns data as UTF-8 with no byte order mark and with LF line endings. It reads UTF-16 with or
// without a mark, and leaves other bytes as they are.
func Decode(data []byte) ([]byte, error) {
	if order, ok := utf16Order(data); ok {
		if len(data)%2 != 0 {
			return nil, errors.New("the text is UTF-16 but ends in mid-character; save it again as UTF-8")
		}
		decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
		if err != nil {
			return nil, fmt.Errorf("reading UTF-16: %w", err)
		}
		data = decoded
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

// DecodeStrict is Decode for documents, which must end up as valid UTF-8.
func DecodeStrict(data []byte) ([]byte, error) {
	data, err := Decode(data)
	if err != nil || utf8.Valid(data) {
		return data, err
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) {
			break
		}
	}
	return nil, fmt.Errorf("line %d is not UTF-8; save the file as UTF-8", number)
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

// ReadAll reads r to its end, and stops with an error after limit bytes.
func ReadAll(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err == nil && int64(len(data)) > limit {
		return nil, tooLarge(limit)
	}
	return data, err
}

// ReadFile reads a file of at most limit bytes. Its errors leave out the path, so that callers choose how to
// name the file.
func ReadFile(path string, limit int64) ([]byte, error) {
	data, err := readFile(path, limit)
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return nil, pathErr.Err
	}
	return data, err
}

// ReadDocument is ReadFile followed by DecodeStrict.
func ReadDocument(path string, limit int64) ([]byte, error) {
	data, err := ReadFile(path, limit)
	if err != nil {
		return nil, err
	}
	return DecodeStrict(data)
}

func readFile(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge(limit)
	}
	return ReadAll(file, limit)
}

func tooLarge(limit int64) error {
	if limit >= 1<<20 {
		return fmt.Errorf("larger than the limit of %d MiB", limit>>20)
	}
	return fmt.Errorf("larger than the limit of %d bytes", limit)
}
