package model

import (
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
	paths := j.config.Paths
	j.brief.Files = nil
	for _, file := range j.task.Change.Files {
		switch reason := whyLeftOut(file); {
		case len(paths) > 0 && !j.examines() && !glob.Match(paths, file.Path) && (file.OldPath == "" || !glob.Match(paths, file.OldPath)):
		case reason != "" && !j.isTool() && !cited[file.Path]:
			j.brief.LeftOut = append(j.brief.LeftOut, brief.LeftOut{Path: file.Path, Reason: reason})
		default:
			j.brief.Files = append(j.brief.Files, file)
		}
	}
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

// recordLeftOut keeps a review from claiming the files that its author was not shown.
func (j *Job) recordLeftOut(review *schemas.Review) {
	if len(j.brief.Files) == len(j.task.Change.Files) || j.examines() || j.transcribes() || review.Status == schemas.Failed || review.Reviewer.Kind == schemas.KindTool {
		return
	}
	if names := j.brief.LeftOutNames(); names != "" {
		j.progress("left out of the prompt: %s", names)
		review.Notes = append(review.Notes, schemas.Note{Section: "limitation", Text: "Left out of the prompt: " + names + "."})
	}
	// A complete review without coverage claims all that it was given.
	if len(review.Coverage) == 0 && review.Status == schemas.Complete {
		for _, file := range j.brief.Files {
			review.Coverage = append(review.Coverage, schemas.Coverage{Path: file.Path, Status: "reviewed"})
		}
	}
	// A review that skips every file counts as none. Where names were all that there was to read, it is one.
	status := "skipped"
	if len(j.brief.Files)+len(j.brief.Reviewed) == 0 {
		status = "partial"
	}
	leftOut := j.brief.LeftOutPaths()
	review.Coverage = slices.DeleteFunc(review.Coverage, func(c schemas.Coverage) bool { return leftOut[c.Path] })
	for _, file := range j.brief.LeftOut {
		review.Coverage = append(review.Coverage, schemas.Coverage{Path: file.Path, Status: status, Note: "Only its name was sent, since it is " + file.Reason + "."})
	}
}
