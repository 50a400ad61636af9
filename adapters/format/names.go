package format

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
)

// anonymous are the file names that say nothing of who wrote the review.
var anonymous = []string{"review", "report", "findings", "output", "out", "result", "results", "response", "answer"}

// stem is the name of a file's reviewer, if the review has none.
func stem(file string) string {
	base := path.Base(file)
	return cmp.Or(reading.Name(strings.TrimSuffix(base, path.Ext(base))), "review")
}

// nameReviewers names each source after its file, but claude/review.md and codex/review.md after their folders.
// Folders that differ only in a number, such as pass-1 and pass-2, hold the passes of one reviewer.
func nameReviewers(sources []source) {
	folders := map[string][]string{}
	for i := range sources {
		s := &sources[i]
		s.reviewer = stem(s.name())
		if key := strings.ToLower(s.reviewer); !s.base && slices.Contains(anonymous, key) && s.folder() != "" && !slices.Contains(folders[key], s.folder()) {
			folders[key] = append(folders[key], s.folder())
		}
	}
	for i := range sources {
		if s := &sources[i]; len(folders[strings.ToLower(s.reviewer)]) > 1 {
			s.reviewer = cmp.Or(s.folder(), s.reviewer)
		}
	}
}

// folder is the name of the folder that a file was given in, without a number at its end.
func (s source) folder() string {
	return reading.Name(strings.TrimRight(filepath.Base(filepath.Dir(s.path)), `0123456789-_. /\`))
}
