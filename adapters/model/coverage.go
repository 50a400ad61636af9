package model

import (
	"cmp"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/schemas"
)

const noteCut = "A line was too long to send."

// coverage says, by path, how much of a file got through to a model and back.
type coverage map[string]schemas.Coverage

// add records a part. A model may say that it read less than it was sent, but not more.
func (seen coverage) add(part prompt.Part, review schemas.Review) {
	claims := coverage{}
	for _, claim := range review.Coverage {
		claims[claim.Path] = claim
	}
	for _, file := range part.Files {
		entry := cmp.Or(claims[file.Path], schemas.Coverage{Path: file.Path, Status: "reviewed"})
		switch {
		case review.Status == schemas.Failed:
			entry.Status, entry.Note = "skipped", "No valid answer covers it."
		case file.Binary:
			entry.Status, entry.Note = "skipped", "It is binary."
		case slices.Contains(part.Cut, file.Path):
			entry.Status, entry.Note = "partial", noteCut
		}
		if earlier, ok := seen[file.Path]; ok && earlier.Status != entry.Status {
			entry.Status, entry.Note = "partial", cmp.Or(earlier.Note, entry.Note)
		}
		seen[file.Path] = entry
	}
}

// list gives the entries in the order of the files, and reports whether a line was cut.
func (seen coverage) list(files []schemas.File) (all []schemas.Coverage, cut bool) {
	for _, file := range files {
		all, cut = append(all, seen[file.Path]), cut || seen[file.Path].Note == noteCut
	}
	return all, cut
}

// readNothing reports whether a model says that it skipped all there was to read, as one does whose tools are broken.
func readNothing(review schemas.Review, files []schemas.File) bool {
	return len(review.Findings) == 0 && len(review.Coverage) > 0 &&
		!slices.ContainsFunc(review.Coverage, func(c schemas.Coverage) bool { return c.Status != "skipped" }) &&
		len(review.Coverage) >= len(files) && slices.ContainsFunc(files, func(f schemas.File) bool { return len(f.Hunks) > 0 })
}
