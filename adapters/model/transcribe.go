package model

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/reviewctl/reviewctl/adapters/format"
	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/adapters/model/internal/wire"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// minPassage is the fewest letters and digits that make a quote, as in "LGTM".
const minPassage = 4

// Transcribe has the model turn a text into a review document, in the name of the text's author. That is the file's
// name, unless the text has one. What cannot be checked against the text makes the review a failed one. Of the task it
// uses only the means to answer.
func (r *Reviewer) Transcribe(ctx context.Context, task Task, file, content string) schemas.Review {
	read := readAsOne(file, "", content)
	review := r.transcribe(ctx, task, content, read)
	review.Schema, review.Reviewer, review.Head = schemas.ReviewV1, read.Reviewer, read.Head
	// A tool's results count only on the change's lines, and prose that looks like them should count anywhere.
	if review.Reviewer.Kind == schemas.KindTool {
		review.Reviewer.Kind = schemas.KindModel
	}
	return schemas.CheckReview(review)
}

// transcribe is given what our own readers made of the content, which a transcription must not soften.
func (r *Reviewer) transcribe(ctx context.Context, task Task, content string, read schemas.Review) schemas.Review {
	task.Examine, task.Transcriber = nil, nil
	j := &Job{Reviewer: r, task: task, original: content}
	j.instructions, _ = prompt.Instructions(wire.Transcript, "", prompt.Fields{}) // only a repository's template can fail
	j.progress("%s is transcribing", r.config.Name)
	review := j.complete(ctx)
	if read.Verdict == schemas.RequestChanges {
		review.Verdict = read.Verdict
	}
	switch {
	case review.Status == schemas.Complete && highestRating(review) < highestRating(read),
		review.Status == schemas.Complete && len(review.Findings) == 0 && wire.HasFinding(content):
		review.Status = schemas.Failed
		review.Problems = append(review.Problems, schemas.Problem{Message: "the transcription leaves out or softens a finding", LostFinding: true})
	case review.Status != schemas.Complete && len(review.Problems) == 0:
		review.Problems = schemas.Problems{{Message: "the text is not a whole review, says " + r.config.Name}}
	}
	if review.Status != schemas.Complete {
		// A failure must not be greener than the text was without it.
		if highestRating(review) < highestRating(read) {
			review.Findings = read.Findings
		}
		review.Problems = append(review.Problems, lostFindings(read)...)
	}
	addNote(&review, "context", "Transcribed from its author's text by "+r.config.Name+".")
	return review
}

// highestRating is the rank of the highest severity above a suggestion that a review's author gave, or 0.
func highestRating(review schemas.Review) (rank int) {
	for _, finding := range review.Findings {
		if finding.Severity != schemas.Suggestion && finding.OriginalSeverity != "unrated" {
			rank = max(rank, finding.Severity.Rank())
		}
	}
	return rank
}

func lostFindings(review schemas.Review) schemas.Problems {
	return slices.DeleteFunc(slices.Clone(review.Problems), func(p schemas.Problem) bool { return !p.LostFinding })
}

func (j *Job) transcribes() bool { return j.original != "" }

func (j *Job) askForTranscript(ctx context.Context) (schemas.Review, error) {
	question := j.instructions + prompt.Data("the text", j.original)
	if !j.RunsProgram() {
		if tokens := len(question) / prompt.BytesPerToken; tokens > cmp.Or(j.config.ContextTokens, defaultContextTokens) {
			return schemas.Review{}, fmt.Errorf("the text needs about %d tokens; raise context_tokens", tokens)
		}
		return j.askAndRepair(ctx, question, subject{})
	}
	if err := j.workspace.write("input/review.txt", j.original); err != nil {
		return schemas.Review{}, err
	}
	if !j.isCommand() {
		question = j.instructions + "\nThe text is in " + filepath.Join(j.workspace.input, "review.txt") + ". Read all of it.\n"
	}
	return j.askAndRepair(ctx, question, subject{})
}

// checkTranscript keeps of an answer only what the original bears out, and demands that it accounts for all trouble.
func checkTranscript(answer schemas.Review, original string) schemas.Review {
	review := schemas.Review{Status: answer.Status, Verdict: answer.Verdict, Problems: answer.Problems, Usage: answer.Usage}
	if answer.Status == schemas.Failed && len(answer.Findings) == 0 {
		return review
	}
	all := letters(original)
	quoted := func(passage string) bool {
		passage = letters(passage)
		return len([]rune(passage)) >= minPassage && strings.Contains(all, passage)
	}
	for i, f := range answer.Findings {
		if !quoted(f.Body) {
			review.Problems = append(review.Problems, schemas.Problem{
				Field: fmt.Sprintf("findings[%d].body", i), LostFinding: true,
				Message: fmt.Sprintf("the passage for %q is not in the text; copy it character for character", text.Clip(f.Title, 80)),
			})
			continue
		}
		// An invented place would have the finding dropped, and invented facts would lower it.
		finding := schemas.Finding{Title: f.Title, Body: f.Body, Severity: f.Severity}
		for _, place := range f.Locations {
			if strings.Contains(original, path.Base(place.Path)) {
				finding.Locations = append(finding.Locations, statedPlace(place, original))
			}
		}
		review.Findings = append(review.Findings, finding)
	}
	if quoted(answer.Summary) {
		review.Summary = answer.Summary
	} else if len(answer.Findings) == 0 && answer.Status == schemas.Complete {
		review.Problems = append(review.Problems, schemas.Problem{Field: "summary", Message: "with no findings, it must quote the passage that says that there are none"})
	}
	if review.Problems = append(review.Problems, format.Unaccounted([]byte(original), review)...); len(review.Problems) > 0 {
		review.Status = schemas.Failed
	}
	return review
}

// statedPlace leaves out the folders and the lines that the original does not give.
func statedPlace(place schemas.Location, original string) schemas.Location {
	stated := schemas.Location{Path: place.Path}
	if !strings.Contains(original, place.Path) {
		stated.Path = path.Base(place.Path)
	}
	numbers := strings.FieldsFunc(original, func(r rune) bool { return !unicode.IsDigit(r) })
	if slices.Contains(numbers, fmt.Sprint(place.Line)) {
		if stated.Line = place.Line; slices.Contains(numbers, fmt.Sprint(place.EndLine)) {
			stated.EndLine = place.EndLine
		}
	}
	return stated
}

// letters reduces a text to its letters and digits, so that wrapping, markup and JSON's escapes do not spoil a quote.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, strings.NewReplacer(`\n`, "", `\r`, "", `\t`, "").Replace(s))
}
