package format

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Tools report a file that they cannot parse under these rules, or with no rule and a message that starts so.
var (
	unparsedRules = []string{
		"E0001", "E902", "E999", "F0001", "F0002", "F0010", "SC1072", "SC1073", "TS1002", "TS1003", "TS1005", "TS1109", "TS1128",
		"CssSyntaxError", "clang-diagnostic-error", "invalid-syntax", "syntax", "syntax-check", "syntax-error", "syntaxError",
	}
	unparsedMessages = []string{"Parsing error:", "SyntaxError:", "invalid-syntax:", "syntax error:"}
)

// markUnparsed makes a tool's syntax errors count wherever they are. A parser often notices a fault on a later line
// than the one that the change added, and the tool then checks nothing else in the file.
func markUnparsed(reviews []schemas.Review) {
	for _, review := range reviews {
		for i := range review.Findings {
			f := &review.Findings[i]
			if review.Reviewer.Kind != schemas.KindTool || f.Severity == schemas.Suggestion || f.Category != "" {
				continue
			}
			if slices.Contains(unparsedRules, f.Rule) || slices.ContainsFunc(unparsedMessages, func(start string) bool { return strings.HasPrefix(f.Title, start) }) {
				f.Category = schemas.BuildFailure
			}
		}
	}
}
