// Package text reads text as people really save it, and makes untrusted text safe to print.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/schemas/plaintext"
)

// Decode returns data as UTF-8 with no byte order mark and with LF line endings. It reads UTF-16 with or
// without a mark, and leaves other bytes as they are.
func Decode(data []byte) ([]byte, error) { return plaintext.Decode(data) }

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
