package model

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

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
			entry.Status, entry.Note = "partial", "A line was too long to send."
		}
		if earlier, ok := seen[file.Path]; ok && earlier.Status != entry.Status {
			entry.Status, entry.Note = "partial", cmp.Or(earlier.Note, entry.Note)
		}
		seen[file.Path] = entry
	}
}

// list gives the entries in the order of the files.
func (seen coverage) list(files []schemas.File) (all []schemas.Coverage) {
	for _, file := range files {
		if entry, ok := seen[file.Path]; ok {
			all = append(all, entry)
		}
	}
	return all
}

// claims gives what a review says it read, by the changed file's own path.
func (j *Job) claims(review schemas.Review) coverage {
	claims := coverage{}
	for _, claim := range review.Coverage {
		claim.Path = j.changedPath(claim.Path)
		// Of two claims for one file, the lesser holds.
		if earlier, ok := claims[claim.Path]; !ok || earlier.Status == "reviewed" || claim.Status == "skipped" {
			claims[claim.Path] = claim
		}
	}
	return claims
}

// changedPath sees through the ways in which models write a changed file's path.
func (j *Job) changedPath(written string) string {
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

// checkCoverage holds an answer against the files that were asked about. To leave one out is an error that a repair
// can mend, or with a blocker makes the review partial, since that blocker may yet be lowered or declined. So does
// having skipped a file, or having read none in full.
func (j *Job) checkCoverage(review schemas.Review, asked subject) schemas.Review {
	claims, blocks := j.claims(review), false
	for _, finding := range review.Findings {
		// A finding elsewhere may be dropped as invented.
		inChange := len(finding.Locations) == 0
		for _, place := range finding.Locations {
			if place.Path = j.changedPath(place.Path); j.isInChangedFile(place) {
				claims[place.Path], inChange = cmp.Or(claims[place.Path], schemas.Coverage{Status: "reviewed"}), true
			}
		}
		blocks = blocks || inChange && finding.Severity != schemas.Suggestion && !finding.Withdrawn
	}
	byStatus := map[string][]string{}
	anyLines := slices.ContainsFunc(asked.files, func(f schemas.File) bool { return len(f.Hunks) > 0 })
	for _, file := range asked.files {
		status := claims[file.Path].Status
		switch {
		// A renamed or binary file has no lines to read. If the diff has nothing else, the answer must still name it.
		case len(file.Hunks) == 0 && (anyLines || status != ""):
			continue
		case status == "partial" && j.isPiece(file):
			status = "reviewed"
		case status == "" && blocks:
			review.Coverage = append(review.Coverage, schemas.Coverage{Path: file.Path, Status: "skipped", Note: "The answer leaves it out."})
		}
		byStatus[status] = append(byStatus[status], brief.Name(file.Path))
	}
	switch {
	case review.Status != schemas.Complete:
	case byStatus[""] != nil && !blocks:
		reject(&review, schemas.Failed, "coverage", "an answer with no blocker must list each changed file, and it leaves out "+names(byStatus[""]))
	case byStatus[""] != nil:
		reject(&review, schemas.Partial, "coverage", "it does not say that it read "+names(byStatus[""]))
	case byStatus["skipped"] != nil:
		reject(&review, schemas.Partial, "coverage", "it says that it did not read "+names(byStatus["skipped"]))
	case byStatus["partial"] != nil && byStatus["reviewed"] == nil:
		reject(&review, schemas.Partial, "coverage", "it says that it read only a part of "+names(byStatus["partial"]))
	}
	return review
}

// isPiece reports whether a request held only some of a file's diff.
func (j *Job) isPiece(sent schemas.File) bool {
	return slices.ContainsFunc(j.brief.Files, func(f schemas.File) bool { return f.Path == sent.Path && !reflect.DeepEqual(f.Hunks, sent.Hunks) })
}

// namedIn gives the coverage of an answer in prose, which is the files that it names.
func namedIn(prose string, files []schemas.File) (named []schemas.Coverage) {
	for _, file := range files {
		if strings.Contains(prose, path.Base(file.Path)) {
			named = append(named, schemas.Coverage{Path: file.Path, Status: "reviewed"})
		}
	}
	return named
}

// isInChangedFile is false of a line past the file's end, unless the quote is in the file.
func (j *Job) isInChangedFile(place schemas.Location) bool {
	if !j.paths[place.Path] || j.task.Tree == nil || place.Side == "old" {
		return j.paths[place.Path]
	}
	contents, _ := j.task.Tree.Read([]string{place.Path}) // what cannot be read is not known to be shorter
	content, read := contents[place.Path]
	lines := strings.Count(strings.TrimSuffix(string(content), "\n"), "\n") + 1
	return !read || place.Line <= lines || place.Quote != "" && strings.Contains(string(content), place.Quote)
}

// names words a list of files for a message.
func names(files []string) string { return text.Clip(strings.Join(files, ", "), maxTail) }

// calledNoTool reports whether one of our agents answered without a look at the change, which it gets only by its tools.
func (j *Job) calledNoTool() bool {
	return j.needs.install != "" && j.spent.ToolCalls == 0 && len(j.brief.Files) > 0 && !j.transcribes()
}
