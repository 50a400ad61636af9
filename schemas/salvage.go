package schemas

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
	"github.com/reviewctl/reviewctl/schemas/internal/shape"
)

// maxFindings bounds a review document. It is not in the CUE, because a linter's report may hold more until its
// scope is applied.
const maxFindings = 100_000

// DecodeReview reads a review in UTF-8 JSON or YAML. The error, which is Problems, says that the document does not
// parse or is no review. Otherwise what is valid is kept, and a review with faults is Failed and lists them in its
// Problems. Severities of other scales are mapped to ours.
func DecodeReview(file string, data []byte) (Review, error) {
	doc, err := parse("review", file, data)
	if err != nil {
		return Review{}, err
	}
	if err := checkVersion("review", file, doc); err != nil {
		return Review{}, err
	}
	root, isObject := doc.Value.(document.Object)
	if !hasAny(root, "reviewer", "findings") {
		found := shape.Describe(doc.Value)
		if isObject {
			found += " with neither"
		}
		return Review{}, Problems{{File: file, Message: "this is not a review: expected an object with reviewer and findings, but found " + found}}
	}
	list := problemList{file: file, doc: doc}
	if findings, _ := root["findings"].([]any); len(findings) > maxFindings {
		message := fmt.Sprintf("found %d items; expected at most %d", len(findings), maxFindings)
		list.add(shape.Fault{Path: []string{"findings"}, Message: func() string { return message }}, true)
		root["findings"] = []any{}
	}
	review := salvage(root, &list)
	review.File = cmp.Or(file, review.File)
	return review, nil
}

// CheckReview does for a review built in Go what DecodeReview does for a document. It does not change its
// argument, and checking its result again changes nothing.
func CheckReview(r Review) Review {
	if results, ok := linterResults(r); ok {
		r.Findings = nil
		r = CheckReview(r)
		r.Findings = results
		return r
	}
	if r.Findings == nil {
		r.Findings = []Finding{}
	}
	doc, err := document.From(r, limitsOf("review"))
	if err != nil {
		return unreadable(r.File, err)
	}
	root, _ := doc.Value.(document.Object)
	return salvage(root, &problemList{file: r.File, doc: doc})
}

func unreadable(file string, cause error) Review {
	return Review{
		Reviewer: Reviewer{Name: nameFor(file)},
		Status:   Failed,
		Findings: []Finding{},
		Problems: Problems{{File: file, Message: cause.Error(), LostFinding: true}},
	}
}

// mapSeverities puts findings and assessments on our scale.
func mapSeverities(root document.Object) {
	for _, list := range []string{"findings", "assessments"} {
		items, _ := root[list].([]any)
		for _, item := range items {
			object, _ := item.(document.Object)
			word := strings.TrimSpace(document.Text(item, "severity"))
			severity, ok := ParseSeverity(word)
			if !ok {
				continue
			}
			object["severity"] = string(severity)
			if list == "findings" && !strings.EqualFold(word, string(severity)) && document.Text(item, "original_severity") == "" {
				object["original_severity"] = word
			}
		}
	}
}

// salvage cuts the faulty parts out of a review until it is valid, and lists the faults in it.
func salvage(root document.Object, list *problemList) Review {
	schema, err := compiled("review")
	if err != nil {
		return unreadable(list.file, err)
	}
	mapSeverities(root)
	schema.Tidy(root, true)
	// One fault can hide another, so what is left is checked again.
	for range 4 {
		var faulty [][]string
		valid := schema.Check(root, func(f shape.Fault) {
			faulty = append(faulty, partAt(root, f.Path))
			list.add(explainLoss(root, f))
		})
		if !valid {
			cut(root, faulty)
			restoreRequired(list.file, root)
			continue
		}
		var review Review
		if err := store(list.file, root, &review); err != nil {
			return unreadable(list.file, err)
		}
		if problems := list.problems(); len(problems) > 0 {
			review.Status, review.Problems = Failed, append(review.Problems, problems...)
		}
		return review
	}
	review := unreadable(list.file, errors.New("no part of the review could be validated"))
	review.Problems = append(list.problems(), review.Problems...)
	return review
}

// partAt returns what a fault spoils: an item of a list, the reviewer's one field, or a member of the review.
func partAt(root document.Object, path []string) []string {
	if len(path) < 2 {
		return path
	}
	if _, inList := root[path[0]].([]any); inList || path[0] == "reviewer" {
		return path[:2]
	}
	return path[:1]
}

// explainLoss reports whether a fault costs a finding, and names that finding in the message.
func explainLoss(root document.Object, f shape.Fault) (shape.Fault, bool) {
	if len(f.Path) == 0 || f.Path[0] != "findings" {
		return f, len(f.Path) == 1 && f.Path[0] != "assessments" && holdsFindings(root[f.Path[0]])
	}
	message, part := f.Message, document.At(root, partAt(root, f.Path)...)
	f.Message = func() string {
		if title := document.Text(part, "title"); len(f.Path) > 1 && strings.TrimSpace(title) != "" {
			return "the finding " + document.Quote(title) + " cannot be read: " + message()
		}
		return message()
	}
	return f, root["findings"] != nil
}

// holdsFindings recognises findings under a wrong key, such as "issues".
func holdsFindings(member any) bool {
	items, _ := member.([]any)
	return hasAny(member, "title", "severity") || slices.ContainsFunc(items, holdsFindings)
}

// cut removes parts, which lie one or two levels down.
func cut(root document.Object, parts [][]string) {
	for _, part := range parts {
		if len(part) == 0 {
			continue
		}
		switch holder := document.At(root, part[:len(part)-1]...).(type) {
		case document.Object:
			delete(holder, part[len(part)-1])
		case []any:
			i, _ := strconv.Atoi(part[1])
			holder[i] = nil
		}
	}
	for key, member := range root {
		if items, ok := member.([]any); ok {
			root[key] = slices.DeleteFunc(items, func(item any) bool { return item == nil })
		}
	}
}

func restoreRequired(file string, root document.Object) {
	if root["findings"] == nil {
		root["findings"] = []any{}
	}
	if root["reviewer"] == nil {
		root["reviewer"] = document.Object{}
	}
	if reviewer, ok := root["reviewer"].(document.Object); ok && reviewer["name"] == nil {
		reviewer["name"] = nameFor(file)
	}
}

// nameFor names a reviewer that has no usable name after its file.
func nameFor(file string) string {
	name := path.Base(strings.ReplaceAll(file, `\`, "/"))
	name = strings.TrimSuffix(name, path.Ext(name))
	if name == "" || len(name) > 255 || !utf8.ValidString(name) {
		return "unnamed"
	}
	return name
}
