package format

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/checkstyle"
	"github.com/reviewctl/reviewctl/adapters/format/internal/codequality"
	"github.com/reviewctl/reviewctl/adapters/format/internal/coverage"
	"github.com/reviewctl/reviewctl/adapters/format/internal/eslint"
	"github.com/reviewctl/reviewctl/adapters/format/internal/formatter"
	"github.com/reviewctl/reviewctl/adapters/format/internal/gotest"
	"github.com/reviewctl/reviewctl/adapters/format/internal/junit"
	"github.com/reviewctl/reviewctl/adapters/format/internal/lines"
	"github.com/reviewctl/reviewctl/adapters/format/internal/rdjson"
	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/adapters/format/internal/sarif"
	"github.com/reviewctl/reviewctl/adapters/format/internal/tooljson"
	"github.com/reviewctl/reviewctl/schemas"
)

// Reader reads one format. Its functions get UTF-8 text without a byte order mark, and may run concurrently.
type Reader struct {
	// Name declares the format, as in NAME:FILE.
	Name string
	// Detect reports whether a text that is not blank is in the format. Without it, the format must be declared.
	Detect func(data []byte) bool
	// Read returns at least one review. What it cannot read is a failed review with a problem, never a clean one.
	// A review that names no reviewer is named after the file.
	Read func(file string, data []byte) []schemas.Review
	// MayBeEmpty says that the tool prints nothing when it finds nothing, so Read gets an empty file that is declared.
	MayBeEmpty bool
}

// patternPrefix starts a format that is an errorformat pattern.
const patternPrefix = "errorformat="

var (
	readers    []Reader
	readerName = regexp.MustCompile(`^[a-z][a-z0-9-]+$`) // one letter would be a drive
	written    = []string{formatCodex, formatJSON, formatMarkdown, formatYAML}
)

// Register adds a reader. Those that are registered later are asked first whether they recognise a text. Call it
// before any review is read. It panics if the name is taken or malformed, or if there is no Read.
func Register(r Reader) {
	if r.Read == nil || !readerName.MatchString(r.Name) || r.Name == "base" || slices.Contains(Names(), r.Name) {
		panic(fmt.Sprintf("format: the reader %q needs a Read function, and an unused name in lower case", r.Name))
	}
	readers = slices.Insert(readers, 0, r)
}

func init() {
	for _, name := range written {
		Register(writtenReader(name))
	}
	Register(Reader{Name: "lines", Detect: lines.Detect, Read: anyFile(lines.Read), MayBeEmpty: true})
	Register(Reader{Name: "diff", Detect: formatter.Detect, Read: anyFile(formatter.Read), MayBeEmpty: true})
	Register(Reader{Name: "checkstyle", Detect: isCheckstyle, Read: anyFile(checkstyle.Read)})
	Register(Reader{Name: "rdjson", Detect: isJSON("rdjson"), Read: anyFile(rdjson.Read)})
	Register(Reader{Name: "rdjsonl", Detect: isJSON("rdjsonl"), Read: anyFile(rdjson.ReadLines), MayBeEmpty: true})
	Register(Reader{Name: "sarif", Detect: isJSON("sarif"), Read: anyFile(sarif.Read)})
	Register(Reader{Name: "eslint", Detect: listOf("filePath", "messages"), Read: anyFile(readESLint), MayBeEmpty: true})
	Register(Reader{Name: "codequality", Detect: isCodeQuality, Read: anyFile(codequality.Read)})
	Register(Reader{Name: "tooljson", Detect: isToolJSON, Read: anyFile(tooljson.Read)})
	Register(Reader{Name: "junit", Detect: junit.Detect, Read: anyFile(junit.Read)})
	Register(Reader{Name: "gotest", Detect: gotest.Detect, Read: anyFile(gotest.Read)})
	Register(Reader{Name: "gocover", Detect: coverage.DetectGo, Read: anyFile(coverage.ReadGo)})
	Register(Reader{Name: "lcov", Detect: coverage.DetectLCOV, Read: anyFile(coverage.ReadLCOV)})
	Register(Reader{Name: "cobertura", Detect: coverage.DetectCobertura, Read: anyFile(coverage.ReadCobertura)})
}

// readESLint takes what ESLint prints by default too, which is what errorformat calls by that name.
func readESLint(data []byte) []schemas.Review {
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		return eslint.Read(data)
	}
	return lines.Read(data)
}

func anyFile(read func([]byte) []schemas.Review) func(string, []byte) []schemas.Review {
	return func(_ string, data []byte) []schemas.Review { return read(data) }
}

func writtenReader(format string) Reader {
	return Reader{Name: format, Read: func(file string, data []byte) []schemas.Review { return readWritten(file, format, data) }}
}

// Names lists the registered formats.
func Names() []string {
	var names []string
	for _, r := range readers {
		names = append(names, r.Name)
	}
	return slices.Sorted(slices.Values(names))
}

// Check says why a format cannot be declared, or returns nil.
func Check(format string) error {
	_, err := lookUp(format)
	return err
}

// IsTool reports whether a declared format is one that programs print, and not that of a written review.
func IsTool(format string) bool {
	return !slices.Contains(written, format) && Check(format) == nil
}

func lookUp(format string) (Reader, error) {
	if i := slices.IndexFunc(readers, func(r Reader) bool { return r.Name == format }); i >= 0 {
		return readers[i], nil
	}
	if spec, ok := strings.CutPrefix(format, patternPrefix); ok || lines.IsNamed(format) {
		compiled, err := lines.Compile(spec)
		return Reader{Name: format, Read: anyFile(compiled.Read), MayBeEmpty: true}, err
	}
	return Reader{}, fmt.Errorf("%s is not a format; the formats are %s, errorformat's named ones and errorformat=PATTERN", reading.Quote(format), strings.Join(Names(), ", "))
}

// detect returns the reader that recognises a text. What none does is taken for a written review.
func detect(data []byte) Reader {
	for _, r := range readers {
		if r.Detect != nil && r.Detect(data) {
			return r
		}
	}
	return writtenReader("")
}
