package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/glob"
)

// chooseFiles narrows the brief to the reviewer's paths, and sets aside the files that are only named.
func (j *Job) chooseFiles() {
	cited := map[string]bool{}
	for _, finding := range j.task.Examine {
		for _, place := range finding.Locations {
			cited[place.Path] = true
		}
	}
	j.brief.Files, j.paths = nil, map[string]bool{}
	for _, file := range j.task.Change.Files {
		j.paths[file.Path] = true
		switch reason := whyLeftOut(file); {
		case !j.isAskedAbout(file):
		case reason != "" && !j.isTool() && !cited[file.Path]:
			j.brief.LeftOut = append(j.brief.LeftOut, brief.LeftOut{Path: file.Path, Reason: reason})
		default:
			j.brief.Files = append(j.brief.Files, file)
		}
	}
}

func (j *Job) isAskedAbout(file schemas.File) bool {
	paths := j.config.Paths
	return len(paths) == 0 || j.examines() || glob.Match(paths, file.Path) || file.OldPath != "" && glob.Match(paths, file.OldPath)
}

func whyLeftOut(file schemas.File) string {
	switch {
	case file.Generated:
		return "generated"
	case file.Vendored:
		return "vendored"
	case file.TooLarge:
		return "too large to read"
	}
	return ""
}

// skipReason says why the reviewer has nothing to do, or is "".
func (j *Job) skipReason() string {
	if j.examines() || len(j.config.Paths) == 0 || len(j.brief.Files)+len(j.brief.LeftOut)+len(j.brief.Reviewed) > 0 {
		return ""
	}
	return "No changed file matches " + strings.Join(j.config.Paths, ", ") + "."
}

// recordUnsent states the coverage of the files that a review's author was not shown, whatever the review claims.
func (j *Job) recordUnsent(review *schemas.Review) {
	if len(j.brief.Files) == len(j.task.Change.Files) || j.examines() || j.transcribes() || review.Status == schemas.Failed || review.Reviewer.Kind == schemas.KindTool {
		return
	}
	sent, all := len(j.brief.Files), len(j.brief.Files)+len(j.brief.Reviewed)
	if names := j.brief.LeftOutNames(); names != "" {
		j.progress("left out of the prompt: %s", names)
		addNote(review, "limitation", "Left out of the prompt: "+names+".")
	}
	if j.sinceRound > 0 {
		addNote(review, "context", fmt.Sprintf("It was asked only about the files that changed since round %d: %d of %d.", j.sinceRound, sent, all))
	}
	// A complete review without coverage claims all that it was given.
	if len(review.Coverage) == 0 && review.Status == schemas.Complete {
		for _, file := range j.brief.Files {
			review.Coverage = append(review.Coverage, schemas.Coverage{Path: file.Path, Status: "reviewed"})
		}
	}
	// A review that skips every file counts as none. Where names were all that there was to read, it is one.
	status := "skipped"
	if all == 0 {
		status = "partial"
	}
	unsent := coverage{}
	for _, file := range j.brief.LeftOut {
		unsent[file.Path] = schemas.Coverage{Path: file.Path, Status: status, Note: "Only its name was sent, since it is " + file.Reason + "."}
	}
	for _, file := range j.brief.Reviewed {
		unsent[file.Path] = schemas.Coverage{Path: file.Path, Status: "reviewed", Note: fmt.Sprintf("It is as in round %d.", j.sinceRound)}
	}
	review.Coverage = slices.DeleteFunc(review.Coverage, func(c schemas.Coverage) bool { return unsent[c.Path].Path != "" })
	review.Coverage = append(review.Coverage, unsent.list(j.task.Change.Files)...)
}
