package git

import (
	"bytes"
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/schemas"
)

// maxArgBytes keeps a command line within what Windows allows.
const maxArgBytes = 24_000

// revealText gives their hunks to the files that git calls binary although they are text: one NUL byte is
// enough for that, and so is a line in .git/info/attributes.
func (r *Repo) revealText(ctx context.Context, revs Revisions, files []schemas.File, blobs []string) error {
	var suspects, hidden []*schemas.File
	var ids []string
	for i := range files {
		if files[i].Binary && files[i].Mode != submoduleMode {
			suspects, ids = append(suspects, &files[i]), append(ids, blobs[i])
		}
	}
	err := r.blobs(ctx, ids, func(i int, data []byte) error {
		if data != nil && looksLikeText(data) {
			hidden = append(hidden, suspects[i])
		}
		return nil
	})
	for err == nil && len(hidden) > 0 {
		count := 0
		for size := 0; count < len(hidden) && size < maxArgBytes; count++ {
			size += len(hidden[count].Path) + len(hidden[count].OldPath) + 2
		}
		err = r.diffAsText(ctx, revs, hidden[:count])
		hidden = hidden[count:]
	}
	return err
}

func (r *Repo) diffAsText(ctx context.Context, revs Revisions, hidden []*schemas.File) error {
	args := []string{"--text", "--"}
	for _, file := range hidden {
		args = append(args, file.Path)
		if file.OldPath != "" {
			args = append(args, file.OldPath)
		}
	}
	files, _, err := r.diff(ctx, revs, args...)
	if err != nil {
		return err
	}
	byPath := make(map[string]schemas.File, len(files))
	for _, file := range files {
		byPath[file.Path] = file
	}
	for _, file := range hidden {
		revealed, ok := byPath[file.Path]
		if !ok {
			return fmt.Errorf("git gives no text diff of %q", file.Path)
		}
		*file = revealed
	}
	return nil
}

// looksLikeText allows one byte in ten to be a control character or broken UTF-8.
func looksLikeText(data []byte) bool {
	if bytes.IndexByte(data, 0) < 0 {
		return true
	}
	odd := 0
	for rest := data; len(rest) > 0 && odd*10 <= len(data); {
		char, size := utf8.DecodeRune(rest)
		if char == utf8.RuneError || char < ' ' && (char < '\t' || char > '\r') {
			odd++
		}
		rest = rest[size:]
	}
	return odd*10 <= len(data)
}
