// Package format reads reviews in every format that reviewctl knows. Whatever cannot be read becomes a failed
// review that names the file, the line and the cause, and never a clean one.
package format

import (
	"bytes"
	"errors"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// The formats of written reviews, which readWritten tells apart.
const (
	formatCodex    = "codex"
	formatJSON     = "json"
	formatMarkdown = "markdown"
	formatYAML     = "yaml"
)

// Read reads the reviews in one document, which messages call name. An empty format is detected from the
// content. There is always at least one review.
func Read(name, format string, data []byte) []schemas.Review {
	return label(name, stem(name), read(name, format, data))
}

func read(name, format string, data []byte) []schemas.Review {
	if len(data) > maxFileBytes {
		return failedf("larger than the limit of %d MiB", maxFileBytes>>20)
	}
	data, err := text.Decode(data)
	if err != nil {
		return failedf("%v", err)
	}
	if (format == "" || format == "lines") && isGitleaksConsole(data) {
		return reading.FailedTool(reading.Lostf(0, "this is Gitleaks' console text, which shows the secrets and is not read; give the file that --report-path writes"))
	}
	reader, err := readerFor(format, data)
	if err != nil {
		return failedf("%v", err)
	}
	reviews := reader.Read(name, data)
	if len(reviews) == 0 {
		return failedf("the reader of %s gave no review", reader.Name)
	}
	if slices.ContainsFunc(reviews, func(r schemas.Review) bool { return len(r.Findings) > reading.MaxResults }) {
		return reading.FailedTool(reading.TooMany())
	}
	markUnparsed(reviews)
	return markBegun(data, reviews...)
}

// readerFor returns the reader of a declared format, or else the one that recognises the text.
func readerFor(format string, data []byte) (Reader, error) {
	empty := len(bytes.TrimSpace(data)) == 0
	if format == "" && string(bytes.TrimSpace(data)) == "[]" {
		return Reader{}, errors.New("this is not a review but an empty list; if that is a tool's clean run, declare its format, as in tooljson:FILE or codequality:FILE")
	}
	if format == "" && !empty {
		return detect(data), nil
	}
	reader, err := lookUp(format)
	if empty && (format == "" || err == nil && !reader.MayBeEmpty) {
		err = errors.New("the file is empty; if that is a tool's clean run, declare its format, as in lines:FILE or rdjsonl:FILE")
	}
	return reader, err
}

// readWritten reads what a model or a person wrote. Unlike a linter's report, it must be valid text.
func readWritten(name, format string, data []byte) []schemas.Review {
	if bytes.IndexByte(data, 0) >= 0 {
		return failedf("the file is not text; unpack it if it is compressed")
	}
	if _, err := text.DecodeStrict(data); err != nil {
		return failedf("%v", err)
	}
	return answer{name: name, format: format, data: data}.read()
}

func failedf(format string, args ...any) []schemas.Review {
	return []schemas.Review{reading.Failed(reading.Problemf(0, format, args...))}
}

// label says where reviews came from, and names those that have no name of their own.
func label(file, name string, reviews []schemas.Review) []schemas.Review {
	for i := range reviews {
		review := &reviews[i]
		review.File = text.Clip(file, reading.MaxPath)
		if review.Reviewer.Name == "" {
			review.Reviewer.Name = name
		}
		if review.Findings == nil {
			review.Findings = []schemas.Finding{}
		}
		for j := range review.Problems {
			if review.Problems[j].File == "" {
				review.Problems[j].File = file
			}
		}
	}
	return reviews
}
