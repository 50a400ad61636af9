package format

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/schemas"
)

// Tools report a file that they cannot parse under these rules, or with no rule and a message that starts so.
var (
	unparsedRules = []string{
		"E0001", "E902", "E999", "F0001", "F0002", "F0010", "SC1072", "SC1073", "TS1002", "TS1003", "TS1005", "TS1109", "TS1128",
		"CssSyntaxError", "clang-diagnostic-error", "invalid-syntax", "syntax", "syntax-check", "syntax-error", "syntaxError",
	}
	unparsedMessages = []string{"Parsing error:", "SyntaxError:", "invalid-syntax:", "syntax error:"}
	// unparsedCode is how gcc, clang, javac, rustc and Go's parser say it. A linter that words a result so also names its rule.
	unparsedCode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:expected .*(?: before | after | at end of |, found )|expected (?:expression|identifier|['‘])|(?:'.+'|<identifier>) expected$|` +
			`illegal start of |reached end of file while parsing|missing terminating |unterminated |.*\b(?:unclosed|unexpected closing) delimiter)`)
	})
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
			if slices.Contains(unparsedRules, f.Rule) || f.Rule == "" && unparsedCode().MatchString(f.Title) ||
				slices.ContainsFunc(unparsedMessages, func(start string) bool { return strings.HasPrefix(f.Title, start) }) {
				f.Category = schemas.BuildFailure
			}
		}
	}
}
