package schemas

import (
	"cmp"
	"fmt"
	"path"
	"slices"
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
	root, err := parse("review", file, data)
	if err != nil {
		return Review{}, err
	}
	if err := checkVersion("review", file, root); err != nil {
		return Review{}, err
	}
	if root.Get("reviewer") == nil && root.Get("findings") == nil {
		found := shape.Describe(root)
		if root.Kind == document.Object {
			found += " with neither"
		}
		return Review{}, Problems{{File: file, Message: "this is not a review: expected an object with reviewer and findings, but found " + found}}
	}
	var problems Problems
	if findings := root.Get("findings"); len(findings.Items()) > maxFindings {
		problems = Problems{{File: file, Line: int(findings.Line), Field: "findings", LostFinding: true,
			Message: fmt.Sprintf("found %d items; expected at most %d", len(findings.Children), maxFindings)}}
		findings.Children = nil
	}
	mapSeverities(root)
	review := rebuild(file, root, append(problems, salvage(file, root)...))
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
	root, err := document.From(r, limitsOf("review"))
	if err != nil {
		return unreadable(r.File, err)
	}
	mapSeverities(root)
	return rebuild(r.File, root, salvage(r.File, root))
}

func rebuild(file string, root *document.Node, problems Problems) Review {
	var review Review
	if err := root.Decode(&review); err != nil {
		return unreadable(file, err)
	}
	if len(problems) > 0 {
		review.Status = Failed
		review.Problems = append(review.Problems, problems...)
	}
	return review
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
func mapSeverities(root *document.Node) {
	for _, list := range []string{"findings", "assessments"} {
		items := root.Get(list).Items()
		for i := range items {
			item := &items[i]
			word := item.TextOf("severity")
			severity, ok := ParseSeverity(word)
			if !ok || word == string(severity) {
				continue
			}
			item.Get("severity").Text = string(severity)
			word = strings.TrimSpace(word)
			if list == "findings" && !strings.EqualFold(word, string(severity)) && item.TextOf("original_severity") == "" {
				item.Set(document.Node{Key: "original_severity", Kind: document.String, Text: word})
			}
		}
	}
}

// salvage cuts the faulty parts out of a review until it is valid, and returns the faults.
func salvage(file string, root *document.Node) Problems {
	list := problemList{file: file}
	schema, err := compiled("review")
	// One fault can hide another, so what is left is checked again.
	for pass := 0; err == nil && pass < 4; pass++ {
		var faulty []*document.Node
		valid := schema.Check(root, func(f shape.Fault) {
			part := partAt(f.Path)
			if part != nil && (len(faulty) == 0 || faulty[len(faulty)-1] != part) {
				faulty = append(faulty, part)
			}
			list.add(explainLoss(f, part))
		})
		if valid {
			return list.problems()
		}
		cut(root, faulty)
		restoreRequired(file, root)
	}
	*root = document.Node{Kind: document.Object}
	restoreRequired(file, root)
	return append(list.problems(), Problem{File: file, Message: "no part of the review could be validated", LostFinding: true})
}

// partAt returns what a fault spoils: an item of a list, the reviewer's one field, or a member of the review.
func partAt(at shape.Path) *document.Node {
	switch {
	case len(at) == 0:
		return nil
	case len(at) > 1 && (at[1].Index >= 0 || at[0].Key == "reviewer"):
		return at[1].Node
	}
	return at[0].Node
}

// explainLoss reports whether a fault costs a finding, and names that finding in the message.
func explainLoss(f shape.Fault, part *document.Node) (shape.Fault, bool) {
	if part == nil {
		return f, false
	}
	if f.Path[0].Key != "findings" {
		return f, len(f.Path) == 1 && holdsFindings(part)
	}
	message := f.Message
	f.Message = func() string {
		if title := part.TextOf("title"); len(f.Path) > 1 && strings.TrimSpace(title) != "" {
			return "the finding " + document.Quote(title) + " cannot be read: " + message()
		}
		return message()
	}
	return f, true
}

// holdsFindings recognises findings under a wrong key, such as "issues".
func holdsFindings(member *document.Node) bool {
	return member.Key != "assessments" && slices.ContainsFunc(append([]document.Node{*member}, member.Items()...), func(item document.Node) bool {
		return item.Get("title") != nil || item.Get("severity") != nil
	})
}

// cut removes parts, which lie one or two levels down.
func cut(root *document.Node, parts []*document.Node) {
	for _, part := range parts {
		part.Kind = 0
	}
	gone := func(n document.Node) bool { return n.Kind == 0 }
	root.Children = slices.DeleteFunc(root.Children, gone)
	for i := range root.Children {
		root.Children[i].Children = slices.DeleteFunc(root.Children[i].Children, gone)
	}
}

func restoreRequired(file string, root *document.Node) {
	if root.Get("findings") == nil {
		root.Set(document.Node{Key: "findings", Kind: document.List})
	}
	if root.Get("reviewer") == nil {
		root.Set(document.Node{Key: "reviewer", Kind: document.Object})
	}
	if reviewer := root.Get("reviewer"); reviewer.Get("name") == nil {
		reviewer.Set(document.Node{Key: "name", Kind: document.String, Text: nameFor(file)})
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
