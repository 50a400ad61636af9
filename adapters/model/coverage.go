package model

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const noteCut = "A line was too long to send."

// coverage says, by path, how much of a file got through to a model and back.
type coverage map[string]schemas.Coverage

// add records a part. A model may say that it read less than it was sent, but not more.
func (seen coverage) add(part prompt.Part, status schemas.ReviewStatus, claims coverage) {
	for _, file := range part.Files {
		entry := cmp.Or(claims[file.Path], schemas.Coverage{Path: file.Path, Status: "reviewed"})
		switch {
		case status == schemas.Failed:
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

// claims gives what a review says it read, by the changed file's own path.
func (j *Job) claims(review schemas.Review) coverage {
	claims := coverage{}
	for _, claim := range review.Coverage {
		claim.Path = j.changedPath(claim.Path)
		claims[claim.Path] = claim
	}
	return claims
}

// changedPath sees through the ways in which models write a changed file's path.
func (j *Job) changedPath(written string) string {
	if j.paths == nil {
		j.paths = map[string]bool{}
		for _, file := range j.task.Change.Files {
			j.paths[file.Path] = true
		}
	}
	plain := written
	if j.workspace != nil {
		plain = j.workspace.hide().Replace(written)
	}
	plain = path.Clean(strings.ReplaceAll(plain, `\`, "/"))
	for _, name := range []string{written, plain, strings.TrimPrefix(plain, "b/"), strings.TrimPrefix(plain, "a/")} {
		if j.paths[name] {
			return name
		}
	}
	return written
}

// checkCoverage keeps an answer with no blocker from counting unless it covers the files that were asked about. To
// leave one out is an error that a repair can mend. To have skipped one makes the review partial.
func (j *Job) checkCoverage(review schemas.Review, files []schemas.File) schemas.Review {
	claims := j.claims(review)
	for _, finding := range review.Findings {
		// A finding elsewhere may be dropped as invented, and would then leave a pass.
		inChange := len(finding.Locations) == 0
		for _, place := range finding.Locations {
			name := j.changedPath(place.Path)
			claims[name], inChange = cmp.Or(claims[name], schemas.Coverage{Status: "partial"}), inChange || j.paths[name]
		}
		if inChange && finding.Severity != schemas.Suggestion && !finding.Withdrawn {
			return review
		}
	}
	names := func(status string) string {
		var all []string
		for _, file := range files {
			if len(file.Hunks) > 0 && claims[file.Path].Status == status {
				all = append(all, brief.Name(file.Path))
			}
		}
		return text.Clip(strings.Join(all, ", "), maxTail)
	}
	switch unlisted, skipped := names(""), names("skipped"); {
	case review.Status != schemas.Complete:
	case unlisted != "":
		review.Status = schemas.Failed
		review.Problems = append(review.Problems, schemas.Problem{Field: "coverage", Message: "an answer with no blocker must list each changed file, and it leaves out " + unlisted})
	case skipped != "":
		review.Status = schemas.Partial
		review.Problems = append(review.Problems, schemas.Problem{Field: "coverage", Message: "it says that it did not read " + skipped})
	}
	return review
}

// calledNoTool reports whether one of our agents answered without a look at the change, which it gets only by its tools.
func (j *Job) calledNoTool() bool {
	return j.needs.install != "" && j.spent.ToolCalls == 0 && len(j.brief.Files) > 0 && !j.transcribes()
}
