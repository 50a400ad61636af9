package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format"
	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/adapters/model/internal/wire"
	"github.com/reviewctl/reviewctl/schemas"
)

// subject is what one prompt asks about: the files of a review, or the findings of an examination.
type subject struct {
	files    []schemas.File
	findings []schemas.ReportFinding
}

// askAndRepair sends a prompt, and once more with the errors if the answer is invalid. The error says that no answer
// came; the review then holds what could be saved of the first. Prose goes to the transcriber instead, if there is one.
func (j *Job) askAndRepair(ctx context.Context, question string, asked subject) (schemas.Review, error) {
	first, said, err := j.attempt(ctx, question, asked)
	if err == nil && j.transcribable(first, said) {
		review := j.task.Transcriber.transcribe(ctx, j.task, said, first)
		review.Reviewer, j.spent = first.Reviewer, j.spent.Plus(review.Usage)
		if !j.isCommand() {
			review.Coverage = namedIn(said, asked.files)
			review = j.checkCoverage(review, asked)
		}
		return review, nil
	}
	if err != nil || !j.repairable(first) {
		return first, err
	}
	j.progress("repairing an invalid answer")
	second, _, err := j.attempt(ctx, question+prompt.Repair(said, first.Problems), asked)
	switch {
	case err != nil:
		return first, fmt.Errorf("its answer was not valid, and the repair failed: %w", err)
	case losesFindings(first, second), second.Status != schemas.Failed && j.softens(first, said, second):
		return j.failed(first, errors.New("its answer was not valid, and the repair left findings out or lowered them")), nil
	}
	if first.Verdict == schemas.RequestChanges {
		second.Verdict = first.Verdict
	}
	return second, nil
}

// transcribable reports whether an answer is prose that our readers could not read.
func (j *Job) transcribable(review schemas.Review, said string) bool {
	return j.task.Transcriber != nil && review.Status == schemas.Failed && review.Reviewer.Kind != schemas.KindTool &&
		!j.isTool() && !j.examines() && strings.TrimSpace(said) != "" && !wire.HasAnswer(said)
}

// repairable reports whether a review failed for errors that its author could mend. A linter cannot.
func (j *Job) repairable(review schemas.Review) bool {
	return review.Status == schemas.Failed && len(review.Problems) > 0 && review.Reviewer.Kind != schemas.KindTool &&
		(j.config.Format == "" || j.examines() || j.transcribes())
}

// losesFindings keeps a repair from passing a change by leaving out what was hard to state.
func losesFindings(first, second schemas.Review) bool {
	count := func(review schemas.Review) int {
		lost := map[string]bool{}
		for _, problem := range review.Problems {
			if finding, _, _ := strings.Cut(problem.Field, "]"); problem.LostFinding && (strings.HasPrefix(finding, "findings[") || finding == "summary") {
				lost[finding] = true
			}
		}
		return len(review.Findings) + len(lost)
	}
	return count(second) < count(first)
}

// softens reports whether a second answer is milder than a first, whose text may be broken JSON that gave no finding.
func (j *Job) softens(first schemas.Review, said string, second schemas.Review) bool {
	begun := len(first.Findings) > 0 || wire.HasFinding(said) || !wire.HasAnswer(said) && len(lostFindings(first)) > 0
	return !j.examines() && (begun && len(second.Findings) == 0 || highestRating(second) < max(highestRating(first), wire.HighestRating(said)))
}

func (j *Job) attempt(ctx context.Context, question string, asked subject) (schemas.Review, string, error) {
	// A reviewer whose budget holds the diff gets its first question, whatever the framing adds.
	if (j.spent != schemas.Usage{} || j.examines() || j.transcribes()) && j.overBudget(j.estimate(len(question))) {
		return schemas.Review{}, "", errBudget
	}
	call := &Call{
		Prompt: question, Schema: wire.Schema(j.form()), Settings: j.config.RunConfig, Key: j.key, Endpoint: j.endpoint(), Header: j.header(), job: j,
	}
	got, err := j.adapter.Ask(ctx, call)
	said := j.task.Redact.Replace(got.Text)
	var review schemas.Review
	if err == nil || said != "" {
		review = j.read(said, asked)
	}
	if slices.ContainsFunc(call.interrupted, func(begun string) bool { return j.softens(schemas.Review{}, begun, review) }) {
		review.Problems = append(review.Problems, schemas.Problem{Message: "an answer broke off after it had begun a finding", LostFinding: true})
		err = cmp.Or(err, errors.New("its second try is milder than the one that broke off"))
	}
	if j.isCommand() {
		got.Usage = review.Usage
	} else {
		review.Reviewer.Model = got.Model
	}
	j.spent = j.spent.Plus(j.priced(got.Usage))
	return review, said, err
}

// read validates an answer.
func (j *Job) read(said string, asked subject) schemas.Review {
	review, err := wire.Decode(said, j.examines())
	if err != nil {
		review = failure(err.Error())
	}
	review.Status = cmp.Or(review.Status, schemas.Complete)
	review = skipIsFailure(review)
	if j.examines() {
		return keepAssessments(review, asked.findings, slices.Concat(asked.findings, j.task.Blockers))
	}
	if j.transcribes() {
		return checkTranscript(review, j.original)
	}
	other := readAsOne(j.config.Name, j.config.Format, said)
	// Our own JSON may be only a quote within a report in another format.
	quoted := len(other.Findings) > len(review.Findings)
	if j.isCommand() {
		// A command may print any format.
		if quoted || j.config.Format != "" || err != nil || review.Status == schemas.Failed && other.Status != schemas.Failed {
			return other
		}
		return format.CheckWords(review, []byte(wire.Prose(said)))
	}
	if quoted && review.Status != schemas.Failed {
		review = failure("the answer has findings outside its JSON")
	}
	if quoted {
		review.Findings = other.Findings // so that a repair cannot drop them
	}
	if err != nil {
		review.Verdict, review.Problems = other.Verdict, append(review.Problems, lostFindings(other)...)
	}
	review.Reviewer.Kind, review.Assessments = schemas.KindModel, nil
	return j.checkCoverage(format.CheckWords(review, []byte(wire.Prose(said))), asked)
}

// readAsOne reads a text in any format that eval reads, as one review.
func readAsOne(name, declared, content string) (all schemas.Review) {
	for _, part := range format.Read(name, declared, []byte(content)) {
		all = join(all, skipIsFailure(part))
		all.Head = cmp.Or(all.Head, part.Head)
	}
	return all
}

// skipIsFailure keeps a reviewer from excusing itself from the quorum.
func skipIsFailure(review schemas.Review) schemas.Review {
	if review.Status == schemas.Skipped {
		reject(&review, schemas.Failed, "status", "a reviewer cannot skip itself; limit it with paths")
	}
	return review
}

// keepAssessments keeps only the answers to what was asked, and demands all of them. A finding can be the
// same only as another that was shown.
func keepAssessments(review schemas.Review, asked, shown []schemas.ReportFinding) schemas.Review {
	kept := schemas.Review{Reviewer: review.Reviewer, Status: review.Status, Problems: review.Problems, Usage: review.Usage}
	kept.Reviewer.Kind = schemas.KindModel
	for i := range kept.Problems {
		kept.Problems[i].LostFinding = false
	}
	for _, finding := range asked {
		a, err := answerFor(finding, review.Assessments)
		if err != nil {
			reject(&kept, schemas.Failed, "assessments", err.Error())
			continue
		}
		if !slices.ContainsFunc(shown, func(other schemas.ReportFinding) bool { return other.ID != finding.ID && isNamed(other, a.SameAs) }) {
			a.SameAs = ""
		}
		// Here 0 is the schema's blank. It must lower no finding whose refutation lacks evidence, or of which nothing is said.
		blank := a.Result == "refuted" || a.Result == "fixed" || a.Reason == "" && a.Impact == ""
		if blank && a.Likelihood != nil && *a.Likelihood == 0 {
			a.Likelihood = nil
		}
		kept.Assessments = append(kept.Assessments, a)
	}
	return kept
}

// answerFor finds a finding's assessment. Of two that disagree, neither is known to be the examiner's judgement.
func answerFor(finding schemas.ReportFinding, all []schemas.Assessment) (schemas.Assessment, error) {
	answers := slices.DeleteFunc(slices.Clone(all), func(a schemas.Assessment) bool { return !isNamed(finding, a.Finding) })
	if len(answers) == 0 {
		return schemas.Assessment{}, errors.New("the cross-examination has no answer for the finding " + finding.ID)
	}
	for _, other := range answers[1:] {
		if other.Result != answers[0].Result || !reflect.DeepEqual(other.Likelihood, answers[0].Likelihood) {
			return schemas.Assessment{}, errors.New("the cross-examination has answers that disagree for the finding " + finding.ID)
		}
	}
	return answers[0], nil
}

// isNamed reports whether a name is a finding's id, or the REVIEWER/ID of one of its sources.
func isNamed(finding schemas.ReportFinding, name string) bool {
	return name == finding.ID || slices.ContainsFunc(finding.Sources, func(s schemas.Source) bool { return s.ID != "" && name == s.Reviewer+"/"+s.ID })
}
