package git

import (
	"bytes"
	"context"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/reviewctl/reviewctl/adapters/patch"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxRevealedBytes = 64 << 20
	maxRevealedLines = 1_000_000
)

// revealText gives their hunks to the files that git calls binary although they are text. One NUL byte is enough
// for that, and so are UTF-16, a size of 512 MiB and a line in .git/info/attributes.
func (r *Repo) revealText(ctx context.Context, files []schemas.File, records []record) error {
	type side struct {
		file      *schemas.File
		old, last bool
	}
	var sides []side
	var ids []string
	for i, rec := range records {
		if !files[i].Binary || rec.mode == submoduleMode {
			continue
		}
		if rec.oldMode != "" && rec.oldMode != submoduleMode {
			sides, ids = append(sides, side{file: &files[i], old: true, last: rec.mode == ""}), append(ids, rec.oldID)
		}
		if rec.mode != "" {
			sides, ids = append(sides, side{file: &files[i], last: true}), append(ids, rec.id)
		}
	}
	var before []byte
	var size, lines int
	return r.blobs(ctx, ids, func(i int, data []byte) error {
		content, isText := asText(data)
		count := bytes.Count(content, []byte("\n"))
		fits := len(data) <= maxFileBytes && size+len(content) <= maxRevealedBytes && lines+count <= maxRevealedLines
		if fits {
			size, lines = size+len(content), lines+count
		} else {
			content = nil
		}
		if !sides[i].last {
			before = content
			return nil
		}
		defer func() { before = nil }()
		switch {
		case !isText:
			return nil
		case !fits:
			sides[i].file.Binary, sides[i].file.TooLarge = false, true
			return nil
		case sides[i].old:
			return setHunks(sides[i].file, content, nil)
		}
		return setHunks(sides[i].file, before, content)
	})
}

func setHunks(file *schemas.File, before, after []byte) error {
	parsed, err := patch.Parse(diff.Diff("file", before, "file", after))
	if err != nil {
		return fmt.Errorf("comparing the versions of %q: %w", file.Path, err)
	}
	file.Binary, file.Hunks = false, nil
	for _, one := range parsed {
		file.Hunks = one.Hunks
	}
	return nil
}

// asText decodes a file in which at most one character in ten is a control or is broken.
func asText(data []byte) ([]byte, bool) {
	content, err := text.Decode(data)
	if err != nil {
		return nil, false
	}
	odd, all := 0, 0
	for rest := content; len(rest) > 0 && odd*10 <= len(content); all++ {
		char, size := utf8.DecodeRune(rest)
		if !unicode.IsGraphic(char) && !unicode.IsSpace(char) || char == utf8.RuneError {
			odd++
		}
		rest = rest[size:]
	}
	if odd*10 > all {
		return nil, false
	}
	return content, true
}
