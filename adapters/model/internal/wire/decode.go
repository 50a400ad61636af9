package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

const (
	// maxStarts bounds how many braces of the prose before an answer are tried.
	maxStarts = 200
	// maxProse is how much text may surround a clean report. More may be the real review, around a quoted report.
	maxProse = 300
)

var answerKey = regexp.MustCompile(`(?:^|[^\\])"(findings|assessments)"\s*:`)

var findingKey = regexp.MustCompile(`(?s)"findings"\s*:\s*\[\s*\{.*"(title|severity)"\s*:\s*"`)

// HasAnswer reports whether a text, which need not parse, was meant to be in our schema.
func HasAnswer(answer string) bool { return answerKey.MatchString(answer) }

// HasFinding reports whether an answer, which need not parse, holds the start of a finding.
func HasFinding(answer string) bool { return findingKey.MatchString(answer) }

var seriousRating = regexp.MustCompile(`(?i)[^\\]"severity"\s*:\s*"(critical|important)"`)

// HighestRating is the rank of the highest severity above a suggestion in an answer, which need not parse, or 0.
func HighestRating(answer string) (rank int) {
	for _, match := range seriousRating.FindAllStringSubmatch(answer, -1) {
		rank = max(rank, schemas.Severity(strings.ToLower(match[1])).Rank())
	}
	return rank
}

// Decode reads a model's answer, alone or within prose. The error says that there is no answer to read. Otherwise
// what is valid is kept, and faults are in the review's Problems.
func Decode(answer string, examination bool) (schemas.Review, error) {
	object, err := extract(answer)
	if err != nil {
		return schemas.Review{}, err
	}
	// The validator goes first: a map would hide repeated keys, and has no limit on size.
	if _, err := schemas.DecodeReview("", slices.Concat([]byte(`{"findings":[],"notes":`), object, []byte("}"))); err != nil {
		return schemas.Review{}, err
	}
	var root map[string]any
	decoder := json.NewDecoder(bytes.NewReader(object))
	decoder.UseNumber()
	if err := decoder.Decode(&root); err != nil {
		return schemas.Review{}, err
	}
	if findings, ok := root["findings"].([]any); ok && len(findings) == 0 && !examination && len(strings.TrimSpace(answer))-len(object) > maxProse {
		return schemas.Review{}, errors.New("a report without findings must be the whole answer")
	}
	tidy(root)
	reviewer, _ := root["reviewer"].(map[string]any)
	root["reviewer"] = map[string]any{"name": "model", "kind": reviewer["kind"], "model": reviewer["model"]}
	if examination {
		root["findings"] = []any{}
	}
	tidied, err := json.Marshal(root)
	if err != nil {
		return schemas.Review{}, err
	}
	review, err := schemas.DecodeReview("", tidied)
	for i := range review.Problems {
		review.Problems[i].Line = 0
	}
	return review, err
}

// Prose gives the text around an answer's object.
func Prose(answer string) string {
	object, _ := extract(answer) // without one, all of it is prose
	return strings.Replace(answer, string(object), "", 1)
}

// extract returns the one object that holds the answer. A second one, even a broken one, may be the real answer
// after a report quoted from the change, so it is refused.
func extract(answer string) (json.RawMessage, error) {
	first := answerKey.FindStringIndex(answer)
	if first == nil {
		return nil, errors.New("the answer holds no JSON object in the schema that was asked for")
	}
	fault := errors.New("its braces do not match")
	for at, tries := 0, 0; tries < maxStarts; tries++ {
		next := strings.IndexByte(answer[min(at, first[1]):first[1]], '{')
		if next < 0 {
			break
		}
		at += next
		var object json.RawMessage
		if err := json.NewDecoder(strings.NewReader(answer[at:])).Decode(&object); err != nil {
			// What lies within a broken object is not an answer either.
			if strings.HasPrefix(strings.TrimSpace(answer[at+1:]), `"`) {
				fault = err
				break
			}
			at++
			continue
		}
		if at += len(object); at < first[1] {
			continue
		}
		if answerKey.MatchString(answer[at:]) {
			return nil, errors.New("the answer holds more than one report")
		}
		return object, nil
	}
	return nil, fmt.Errorf("the answer's JSON is broken or cut off: %w", fault)
}

// choices are the fields whose values vendors may return in another letter case.
var choices = []string{"severity", "origin", "impact", "trigger", "recovery", "side", "relation", "status", "section", "result", "verdict"}

// tidy removes the blanks that stand for what a model did not state.
func tidy(value any) {
	list, _ := value.([]any)
	for _, item := range list {
		tidy(item)
	}
	object, _ := value.(map[string]any)
	for key, member := range object {
		tidy(member)
		switch member := member.(type) {
		case string:
			if slices.Contains(choices, key) {
				if member = strings.ToLower(member); member == unknown && key != "status" {
					member = ""
				}
				object[key] = member
			}
			if member == "" {
				delete(object, key)
			}
		case map[string]any:
			if len(member) == 0 && key == "fix" || key == "thread" && (member["id"] == nil || member["relation"] == nil) {
				delete(object, key)
			}
		}
	}
}
