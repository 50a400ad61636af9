// Package prompt words what reviewers are asked, and fits a change into requests of a given size.
package prompt

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/reviewctl/reviewctl/adapters/model/internal/wire"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxInstructions = 1 << 20
	maxSteps        = 100_000
	maxEcho         = 64 << 10
	maxOthers       = 100
	// BytesPerToken is on the low side for code, so that estimates of tokens are on the high side.
	BytesPerToken = 3
)

//go:embed *.md
var templates embed.FS

var builtin = map[wire.Form]string{
	wire.Review: "review.md", wire.Examination: "cross-examine.md", wire.Rating: "cross-examine.md", wire.Transcript: "transcribe.md",
}

// Fields are what a template can use. None of them is the change's own text.
type Fields struct {
	Reviewer, Head, Context string
	Paths                   []string
}

// Instructions renders a repository's template, or ours if that is "", and adds what no template may leave out.
func Instructions(form wire.Form, custom string, fields Fields) (string, error) {
	ours, _ := templates.ReadFile(builtin[form]) // it is embedded
	t, err := template.New("default").Parse(string(ours))
	if err == nil && custom != "" {
		t, err = t.New("prompt").Parse(custom)
	}
	var out bounded
	if err == nil {
		for _, each := range t.Templates() {
			countSteps(each.Root)
		}
		err = t.Execute(&out, fields)
	}
	if err != nil {
		return "", fmt.Errorf("%w; a template can use .Reviewer, .Head, .Paths, .Context and {{template \"default\" .}}", err)
	}
	if !strings.Contains(out.String(), fields.Context) {
		out.WriteString("\n# What the maintainers want you to know\n\n" + fields.Context + "\n")
	}
	return out.String() + render("answer.md", string(wire.Schema(form))), nil
}

// Directions tell an agent where its material is. Input ends in a separator.
type Directions struct {
	Repo, Input                  string
	Incremental, Examines, Tools bool
}

func (d Directions) String() string { return render("directions.md", d) }

func render(name string, data any) string {
	var out strings.Builder
	_ = template.Must(template.ParseFS(templates, name)).Execute(&out, data) // ours have only fields and conditions
	return out.String()
}

// countSteps has each block write an empty text, so that the writer also stops a loop that prints nothing.
func countSteps(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch parse.BranchNode
		switch node := node.(type) {
		case *parse.IfNode:
			branch = node.BranchNode
		case *parse.RangeNode:
			branch = node.BranchNode
		case *parse.WithNode:
			branch = node.BranchNode
		}
		countSteps(branch.List)
		countSteps(branch.ElseList)
	}
	list.Nodes = append([]parse.Node{&parse.TextNode{NodeType: parse.NodeText}}, list.Nodes...)
}

type bounded struct {
	strings.Builder
	steps int
}

func (b *bounded) Write(p []byte) (int, error) {
	if b.steps++; b.steps > maxSteps {
		return 0, fmt.Errorf("the template takes more than the limit of %d steps", maxSteps)
	}
	if b.Len()+len(p) > maxInstructions {
		return 0, fmt.Errorf("the prompt is larger than the limit of %d MiB", maxInstructions>>20)
	}
	return b.Builder.Write(p)
}

// Data fences untrusted text. The fence holds a hash of the text, so the text cannot hold the fence.
func Data(label, content string) string {
	if strings.TrimSpace(content) == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(content))
	return fmt.Sprintf("\n<data-%x of=%q>\n%s\n</data-%[1]x>\n", sum[:12], label, strings.TrimSuffix(content, "\n"))
}

// Repair is added to a prompt to ask for a valid answer in place of an invalid one.
func Repair(answer string, problems schemas.Problems) string {
	return "\n# Your last answer was not valid\n\nGive the whole answer again with these errors mended. Leave out no finding.\n" +
		Data("the errors", text.Clip(problems.Error(), 4000)) + Data("your last answer", text.Clip(answer, maxEcho))
}

// Findings words the findings to be examined. It does not say who raised them.
func Findings(findings []schemas.ReportFinding) string {
	type claim struct {
		ID        string             `json:"id"`
		Earlier   bool               `json:"from_earlier_round"`
		Title     string             `json:"title"`
		Body      string             `json:"body"`
		Severity  schemas.Severity   `json:"severity"`
		Locations []schemas.Location `json:"locations"`
		schemas.Facts
	}
	var claims []claim
	for _, f := range findings {
		c := claim{ID: f.ID, Earlier: f.Carried || f.Status != schemas.Open, Title: f.Title, Body: text.Clip(f.Body, 4000), Severity: f.Severity, Facts: f.Facts}
		for _, place := range f.Locations[:min(len(f.Locations), 5)] {
			place.Quote = text.Clip(place.Quote, 1000)
			c.Locations = append(c.Locations, place.Location)
		}
		claims = append(claims, c)
	}
	return list(claims)
}

// Others words the blockers that are not being asked about, by title and place.
func Others(blockers, asked []schemas.ReportFinding) string {
	type other struct {
		ID     string   `json:"id"`
		Title  string   `json:"title"`
		Places []string `json:"places"`
	}
	var others []other
	for _, f := range blockers {
		if len(others) == maxOthers || slices.ContainsFunc(asked, func(a schemas.ReportFinding) bool { return a.ID == f.ID }) {
			continue
		}
		o := other{ID: f.ID, Title: text.Clip(f.Title, 200), Places: []string{}}
		for _, place := range f.Locations[:min(len(f.Locations), 2)] {
			o.Places = append(o.Places, strings.TrimSuffix(fmt.Sprint(place.Path, ":", place.Line), ":0"))
		}
		others = append(others, o)
	}
	return list(others)
}

// list gives indented JSON, or "" for no items.
func list[T any](items []T) string {
	if len(items) == 0 {
		return ""
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	_ = encoder.Encode(items) // plain data cannot fail
	return out.String()
}
