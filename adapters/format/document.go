package format

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/codex"
	"github.com/reviewctl/reviewctl/adapters/format/internal/markdown"
	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// readDocument reads one JSON or YAML document, which starts at the given line of its file.
func readDocument(name, format string, data []byte, line int) schemas.Review {
	var review schemas.Review
	if format == formatCodex || format == "" && isCodex(data) {
		review = checkSummary(codex.Read(data))
	} else if free := readFreeForm(format, data); free != nil {
		review = free[0]
	} else {
		review = checkSummary(readOwn(name, data))
	}
	checkCoverage(&review)
	for i, problem := range review.Problems {
		if problem.Line > 0 && (problem.File == name || problem.File == "") {
			review.Problems[i].Line += line - 1
		}
	}
	return markBegun(data, review)[0]
}

func isCodex(data []byte) bool {
	keys := slices.Collect(topKeys(data))
	return slices.Contains(keys, "overall_correctness") && !slices.Contains(keys, "reviewer") ||
		slices.Equal(keys, []string{"findings"}) && bytes.Contains(data, []byte(`"code_location"`))
}

var ownMarks = regexp.MustCompile(`"reviewer"\s*:\s*\{|"reviewctl/\w+/v|"(?:runs|diagnostics|assessments)"\s*:|` +
	`(?m:^(?:--- )?\{?\s*["']?(?:reviewer["']?:\s*(?:$|[{#&])|assessments:|schema:\W*reviewctl/))`)

// readFreeForm reads JSON or YAML that is not meant as one of our documents, or returns nil.
func readFreeForm(format string, data []byte) []schemas.Review {
	if format != "" || ownMarks.Match(data) || otherDocument(data) != "" {
		return nil
	}
	if start := bytes.TrimSpace(data); bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("[")) {
		return markdown.ReadJSON(data)
	}
	return markdown.ReadYAML(data)
}

func readOwn(name string, data []byte) schemas.Review {
	review, err := schemas.DecodeReview(name, data)
	if err == nil && len(review.Problems) == 0 {
		return review
	}
	if what := otherDocument(data); what != "" {
		return reading.Failed(reading.Problemf(0, "this is not a review but %s", what))
	}
	if err == nil {
		return review
	}
	if problems, ok := errors.AsType[schemas.Problems](err); ok && len(problems) > 0 {
		if cause := problems[0].Message; strings.HasPrefix(cause, "this is not a review") {
			return refusal(cause)
		}
		return reading.Failed(problems...)
	}
	return reading.Failed(reading.Problemf(0, "%v", err))
}

// otherDocument says which of reviewctl's other documents data is and what to do with it, or returns "".
func otherDocument(data []byte) string {
	keys := slices.Collect(topKeys(data))
	has := func(key string) bool {
		if len(keys) > 0 {
			return slices.Contains(keys, key)
		}
		return bytes.HasPrefix(data, []byte(key+":")) || bytes.Contains(data, []byte("\n"+key+":"))
	}
	says := func(schema string) bool {
		return has("schema") && bytes.Contains(data, []byte("reviewctl/"+schema+"/v"))
	}
	switch {
	case has("reviewer"):
		return ""
	case says("ledger"):
		return "a reviewctl ledger; give it with --ledger, and keep it out of the folder of reviews"
	case says("report"):
		return "a reviewctl report; give the reviews that it was made from, or convert it with `reviewctl render`"
	case says("pull"):
		return "a pull request's data; give it with --pull"
	case says("config") || !has("findings") && slices.ContainsFunc([]string{"rules", "quorum", "reviewers", "waivers", "conventions"}, has):
		return "a reviewctl config; give its folder with --policy"
	}
	return ""
}
