package format

import (
	"bytes"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/reviewctl/reviewctl/adapters/format/internal/embedded"
	"github.com/reviewctl/reviewctl/adapters/format/internal/markdown"
	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxCandidates = 20

// answer is what a model or a person wrote: a document, Markdown, or documents among prose.
type answer struct {
	name, format string
	data         []byte
}

// candidate is one of the things in an answer that could be its review.
type candidate struct {
	line   int
	review schemas.Review
}

func (a answer) read() []schemas.Review {
	if a.format == formatMarkdown {
		if reviews := a.readMarkdown(); reviews != nil {
			return reviews
		}
		return a.refuse()
	}
	if len(a.data) > markdown.MaxBytes && !bytes.HasPrefix(bytes.TrimSpace(a.data), []byte("{")) {
		return failedf("larger than the limit of %d MiB for YAML, Markdown and prose", markdown.MaxBytes>>20)
	}
	if said := a.agentsAnswer(); said != "" {
		return answer{name: a.name, data: []byte(said)}.read()
	}
	if len(a.data) > markdown.MaxBytes || jsontext.Value(a.data).IsValid(jsontext.AllowDuplicateNames(true)) {
		return a.readWhole()
	}
	if a.namedYAML() && readFreeForm(a.format, a.data) != nil {
		return a.readWhole()
	}
	if a.isFlowYAML() {
		// Without the marker, what starts with a brace would be held to JSON's rules.
		a.data = slices.Concat([]byte("--- "), a.data)
		return a.readWhole()
	}
	documents, prose := embedded.Find(a.data, maxCandidates+1)
	if len(documents) > maxCandidates {
		return failedf("more than the limit of %d documents in one text; give each review as a file of its own", maxCandidates)
	}
	if a.isBare(documents) {
		return a.readWhole()
	}
	if !slices.ContainsFunc(documents, a.listsFindings) {
		return a.readWithoutDocuments(documents)
	}
	review := choose(a.decode(documents))
	if written := withVerdictBlock(prose, review); written != nil {
		return written
	}
	reading.Fail(&review, a.loose(prose, documents[len(documents)-1])...)
	rest := markdown.Unaccounted(prose, review)
	review.Findings = append(review.Findings, rest.Findings...)
	accept(&review, rest)
	if len(review.Problems) == 0 && len(bytes.TrimSpace(prose[documents[len(documents)-1].End:])) > len("```") {
		reading.Fail(&review, markdown.CutOff(prose, review)...)
	}
	return []schemas.Review{review}
}

// agentsAnswer returns the text within the JSON that Claude Code or Gemini CLI prints with --output-format json, or "".
func (a answer) agentsAnswer() string {
	var run struct {
		Type    string `json:"type"`
		Subtype string `json:"subtype"`
		IsError bool   `json:"is_error"`
		Result  string `json:"result"`

		Response               string         `json:"response"`
		Stats, Error, Findings jsontext.Value `json:",case:ignore"`
	}
	switch {
	case a.format != "" || json.Unmarshal(a.data, &run) != nil:
	case run.Type == "result" && run.Subtype == "success" && !run.IsError:
		return strings.TrimSpace(run.Result)
	case run.Stats != nil && run.Error == nil && run.Findings == nil:
		return strings.TrimSpace(run.Response)
	}
	return ""
}

// withVerdictBlock reads Markdown beside JSON that holds only its verdict or its counts, or returns nil.
func withVerdictBlock(prose []byte, block schemas.Review) []schemas.Review {
	if len(block.Findings) > 0 || block.Reviewer.Name != "" {
		return nil
	}
	written := markdown.Read(prose)
	if len(findingsOf(written)) == 0 {
		return nil
	}
	if !hasBlocker(findingsOf(written)) {
		accept(&written[0], block)
	}
	return written
}

func (a answer) readWhole() []schemas.Review {
	return []schemas.Review{readDocument(a.name, a.format, a.data, 1)}
}

// isBare reports whether the text is meant as one document, so that a fault in it must not be taken for prose.
func (a answer) isBare(documents []embedded.Document) bool {
	trimmed := bytes.TrimSpace(a.data)
	if trimmed[0] == '[' && bytes.HasPrefix(bytes.TrimSpace(trimmed[1:]), []byte("{")) {
		return true
	}
	if len(documents) == 0 {
		return trimmed[0] == '{' || a.format != "" || otherDocument(a.data) != ""
	}
	if len(documents) == 1 && trimmed[0] == '{' && !jsontext.Value(a.text(documents[0])).IsValid() {
		return bytes.HasPrefix(trimmed, bytes.TrimSpace(a.text(documents[0])))
	}
	for line := range bytes.Lines(a.data[:documents[0].Start]) {
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' && string(line) != "---" {
			return false
		}
	}
	return a.data[documents[0].Start] != '{' && a.namedYAML()
}

var bareKey = regexp.MustCompile(`^\s*\{\s*(?:schema|reviewer|findings|status|summary|head):\s`)

// isFlowYAML reports whether the text is YAML in braces, by declaration or by a first key that JSON would quote.
func (a answer) isFlowYAML() bool {
	if !bytes.HasPrefix(bytes.TrimSpace(a.data), []byte("{")) {
		return false
	}
	return a.format == formatYAML || a.format == "" && bareKey.Match(a.data)
}

func (a answer) namedYAML() bool {
	extension := strings.ToLower(path.Ext(a.name))
	return extension == ".yaml" || extension == ".yml"
}

var linterReport = regexp.MustCompile(`"(?:runs|diagnostics)"\s*:\s*\[|"location"\s*:\s*\{|<checkstyle`)

func (a answer) text(d embedded.Document) []byte {
	return a.data[d.Start:d.End]
}

var (
	findingsKey   = regexp.MustCompile(`\bfindings\b`)
	findingsCount = regexp.MustCompile(`(?m)^findings:\s*(?:\w+: *)?\d+$`) // as in a Markdown file's front matter
)

func (a answer) listsFindings(d embedded.Document) bool {
	return findingsKey.Match(a.text(d)) && !findingsCount.Match(a.text(d)) || embedded.ListsFindings(a.text(d))
}

// readWithoutDocuments reads Markdown, in which a line such as "reviewer: codex" is only a line.
func (a answer) readWithoutDocuments(fragments []embedded.Document) []schemas.Review {
	reviews := a.readMarkdown()
	switch {
	case a.format != "" || reviews == nil && len(fragments) > 0:
		return []schemas.Review{choose(a.decode(fragments))}
	case linterReport.Match(a.data) && !slices.ContainsFunc(reviews, func(r schemas.Review) bool { return len(r.Findings) > 0 }):
		return failedf("a linter's report stands among other text; have the tool write its report to a file of its own")
	case reviews != nil:
		return reviews
	case a.namedYAML():
		return a.readWhole()
	}
	return a.refuse()
}

func (a answer) readMarkdown() []schemas.Review {
	reviews := markdown.Read(a.data)
	for i := range reviews {
		checkCoverage(&reviews[i])
	}
	if len(reviews) > 0 && losesFinding(reviews[0]) {
		reading.Fail(&reviews[0], reading.Problemf(0, "list each finding under Critical, Important or Suggestions, or %s", transcribeAdvice))
	}
	return reviews
}

var citesLine = regexp.MustCompile(`^\S+\.\w+:\d+:`)

func (a answer) refuse() []schemas.Review {
	start := text.Squeeze(string(a.data[:min(len(a.data), 1000)]))
	if citesLine.MatchString(start) {
		return []schemas.Review{refusal("the text starts like a tool's result, " + reading.Quote(start) + "; if a tool printed it, give it as lines:FILE")}
	}
	return []schemas.Review{refusal("the text is no review: it starts " + reading.Quote(start) + ", and has no finding, no verdict and no statement that there are no issues")}
}

const transcribeAdvice = "have a model rewrite the text with `reviewctl transcribe FILE --with NAME`"

// refusal is the review of a text in no known format. The cause says what the text looks like.
func refusal(cause string) schemas.Review {
	return reading.Failed(
		reading.Problemf(0, "%s", cause),
		reading.Problemf(0, "the formats are %s", strings.Join(Names(), ", ")),
		reading.Problemf(0, "if this is a review in none of them, %s", transcribeAdvice),
	)
}

func (a answer) decode(documents []embedded.Document) []candidate {
	lines := reading.Lines{Data: a.data}
	var candidates []candidate
	for _, d := range documents {
		line := lines.At(d.Start)
		review := readDocument(a.name, a.format, a.text(d), line)
		if d.Quoted {
			reading.Fail(&review, reading.Problemf(line, "this review is quoted from elsewhere, and is not the writer's own"))
		}
		if !slices.ContainsFunc(candidates, func(c candidate) bool { return reflect.DeepEqual(c.review, review) }) {
			candidates = append(candidates, candidate{line, review})
		}
	}
	return candidates
}

// choose returns the only candidate. Nothing tells the writer's own from a quoted one, so several are a failed
// review with the findings of all, unless all are clean.
func choose(candidates []candidate) schemas.Review {
	var reviews []schemas.Review
	var lines []string
	for _, c := range candidates {
		reviews, lines = append(reviews, c.review), append(lines, fmt.Sprint(c.line))
	}
	last := reviews[len(reviews)-1]
	if len(reviews) == 1 || !slices.ContainsFunc(reviews, func(r schemas.Review) bool { return !isClean(r) || r.Reviewer.Name != last.Reviewer.Name }) {
		return last
	}
	review := reading.Failed(reading.Problemf(candidates[0].line,
		"the text holds %d different reviews, at lines %s; keep one, or give each as a file of its own", len(reviews), strings.Join(lines, ", ")))
	review.Reviewer.Name, review.Findings = last.Reviewer.Name, findingsOf(reviews)
	for _, r := range reviews {
		reading.Fail(&review, r.Problems...)
	}
	return review
}

func isClean(r schemas.Review) bool {
	return len(r.Findings)+len(r.Assessments)+len(r.Problems) == 0 && (r.Status == "" || r.Status == schemas.Complete)
}

func findingsOf(reviews []schemas.Review) []schemas.Finding {
	var findings []schemas.Finding
	for _, r := range reviews {
		findings = append(findings, r.Findings...)
	}
	return findings
}

var looseField = regexp.MustCompile(`(?m)["'](?:severity|findings|code_location)\\?["']\s*:|(?:^|[{,])[ \t>+-]*(?:severity|findings):|^status:`)

// loose finds signs, in the prose around the documents, of a review that was not recognised as one.
func (a answer) loose(prose []byte, last embedded.Document) []schemas.Problem {
	lines := reading.Lines{Data: prose}
	if at := looseField.FindIndex(prose); at != nil {
		return []schemas.Problem{reading.Lostf(lines.At(at[0]), "part of a review stands outside the review document")}
	}
	open, offset := -1, 0
	for line := range bytes.Lines(prose) {
		if fences := bytes.Count(line, []byte("```")); fences%2 == 1 && open < 0 {
			open = offset + bytes.Index(line, []byte("```"))
		} else if fences%2 == 1 {
			open = -1
		}
		offset += len(line)
	}
	// JSON shows its own end. YAML does not.
	if open >= last.End || open >= 0 && a.data[last.Start] != '{' {
		return []schemas.Problem{reading.Problemf(lines.At(open), "the text is cut off: this code fence is never closed")}
	}
	return nil
}
