package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	defaultContextTokens = 60_000
	maxParts             = 20
	// framing is room for the fences and headings of a request.
	framing = 400
	minRoom = 2000
)

// opening gives the start of each HTTP request, and the bytes that are left for code.
func (j *Job) opening() (string, int, error) {
	room := cmp.Or(j.config.ContextTokens, defaultContextTokens)*prompt.BytesPerToken - len(j.instructions) - 2*framing
	if room < minRoom {
		return "", 0, fmt.Errorf("the prompt leaves no room for the change; raise context_tokens to %d or more",
			(len(j.instructions)+4*minRoom)/prompt.BytesPerToken)
	}
	discussion := prompt.Data("the discussion", text.Clip(j.brief.Discussion(), j.affordable(room/8, len(j.instructions))))
	return j.instructions + discussion, room - len(discussion), nil
}

// reviewInParts sends the diff in as many requests as it takes, and says what did not get through.
func (j *Job) reviewInParts(ctx context.Context) (schemas.Review, error) {
	opening, room, err := j.opening()
	if err != nil {
		return schemas.Review{}, err
	}
	parts := prompt.Split(j.brief.Files, room*3/4)
	var all schemas.Review
	seen := coverage{}
	answered, unsent := 0, len(brief.Diff(j.brief.Files...))
	for i, part := range parts {
		if i == maxParts && err == nil {
			err = fmt.Errorf("the change needs %d requests, and the limit is %d; raise context_tokens", len(parts), maxParts)
		}
		if err != nil {
			seen.add(part, schemas.Failed, nil)
			continue
		}
		question, diff := opening, brief.Diff(part.Files...)
		if len(parts) > 1 {
			j.progress("part %d of %d", i+1, len(parts))
			question += fmt.Sprintf("\nThis is part %d of %d of the change. The other parts are reviewed separately.\n", i+1, len(parts))
		}
		spare := j.affordable(room-len(diff), (len(parts)-i)*len(opening)+unsent)
		unsent -= len(diff)
		var review schemas.Review
		// The diff of a new file is the file.
		edited := slices.DeleteFunc(slices.Clone(part.Files), func(f schemas.File) bool { return f.Status == schemas.FileAdded })
		places := hunkPlaces(slices.Concat(edited, j.brief.Reviewed))
		if review, err = j.askWithCode(ctx, question+prompt.Data("the diff", diff), places, spare, subject{files: part.Files}); err != nil {
			review.Status = schemas.Failed
		}
		if review.Status != schemas.Failed {
			answered++
		}
		seen.add(part, review.Status, j.claims(review))
		all = join(all, review)
	}
	if err != nil {
		all = j.failed(all, cmp.Or(context.Cause(ctx), err))
	}
	j.transient = j.transient || answered < len(parts)
	cut := slices.ContainsFunc(parts, func(part prompt.Part) bool { return part.Cut != nil })
	if all.Coverage = seen.list(j.brief.Files); cut {
		all.Problems = append(all.Problems, schemas.Problem{Message: "a line of the change was too long to send; raise context_tokens"})
	}
	if answered > 0 && (answered < len(parts) || cut) {
		all.Status = schemas.Partial
	}
	return all, nil
}

func (j *Job) examineByHTTP(ctx context.Context, findings []schemas.ReportFinding) (schemas.Review, error) {
	opening, room, err := j.opening()
	if err != nil {
		return schemas.Review{}, err
	}
	claims := prompt.Data("the findings", prompt.Findings(findings))
	claims += prompt.Data("the other blockers", text.Clip(prompt.Others(j.task.Blockers, findings), room/4))
	if room -= len(claims); room < minRoom && len(findings) > 1 {
		first, err := j.examineByHTTP(ctx, findings[:len(findings)/2])
		if err != nil {
			return first, err
		}
		second, err := j.examineByHTTP(ctx, findings[len(findings)/2:])
		return join(first, second), err
	}
	var places []schemas.Location
	for _, finding := range findings {
		for _, place := range finding.Locations {
			places = append(places, place.Location)
		}
	}
	var cited, rest []schemas.File
	for _, file := range j.brief.Files {
		if slices.ContainsFunc(places, func(p schemas.Location) bool { return p.Path == file.Path }) {
			cited = append(cited, file)
		} else {
			rest = append(rest, file)
		}
	}
	// What caused a finding that cites no changed file may be anywhere in the change.
	elsewhere := slices.DeleteFunc(slices.Clone(findings), func(f schemas.ReportFinding) bool {
		return slices.ContainsFunc(f.Locations, func(p schemas.Place) bool { return j.paths[p.Path] })
	})
	label := "the diff of the cited files"
	if len(elsewhere) > 0 {
		label, cited = "the diff", append(cited, rest...)
	}
	whole := brief.Diff(cited...)
	diff := prompt.Data(label, text.Clip(whole, max(room/3, 0)))
	question := opening + claims + diff
	review, err := j.askWithCode(ctx, question, places, j.affordable(room-len(diff), len(question)), subject{findings: findings})
	// An examiner that may not have seen the cause cannot say that a finding is unlikely.
	for i, a := range review.Assessments {
		if len(whole) > room/3 && slices.ContainsFunc(elsewhere, func(f schemas.ReportFinding) bool { return isNamed(f, a.Finding) }) {
			review.Assessments[i].Likelihood = nil
		}
	}
	return review, err
}

func (j *Job) askWithCode(ctx context.Context, question string, places []schemas.Location, room int, asked subject) (schemas.Review, error) {
	code, err := prompt.Around(j.task.Tree, places, j.brief.LeftOutPaths(), room)
	if err != nil {
		return schemas.Review{}, err
	}
	return j.askAndRepair(ctx, question+code, asked)
}

// hunkPlaces gives the changed lines of the files that remain.
func hunkPlaces(files []schemas.File) (places []schemas.Location) {
	for _, file := range files {
		for _, hunk := range file.Hunks {
			if file.Status != schemas.FileDeleted {
				places = append(places, schemas.Location{Path: file.Path, Line: hunk.NewStart, EndLine: hunk.NewStart + hunk.NewLines})
			}
		}
	}
	return places
}
