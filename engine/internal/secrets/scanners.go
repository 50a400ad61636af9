// Package secrets knows which results are leaks, and keeps the leaked lines out of what the engine returns.
package secrets

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/schemas"
)

// scannersJSON is a config. Its names match any reviewer whose name holds them. The rules of "any" are leaks
// whichever tool reports them, since a report is often named after its file.
//
//go:embed scanners.json
var scannersJSON []byte

var scanners = sync.OnceValue(func() (config schemas.Config) {
	_ = json.Unmarshal(scannersJSON, &config) // a test has CUE validate it
	return config
})

// Mark returns a tool's findings with Secret set on its leaks. The configs' settings replace what is known of the
// tool, and add up, so that a repository cannot undo its organisation's, which comes second.
func Mark(findings []schemas.Finding, tool string, configs []schemas.Config) []schemas.Finding {
	var globs []string
	configured := false
	for i, config := range configs {
		if reviewer, _ := config.Reviewer(tool); reviewer.Secrets != nil {
			globs, configured = append(globs, reviewer.Secrets...), true
		} else if _, named := config.Rules["calibration.secrets"]; named && i > 0 {
			configured = false // The organisation relies on the known scanners, so its repository can only add to them.
		}
	}
	for _, scanner := range scanners().Reviewers {
		if !configured && (scanner.Name == "any" || strings.Contains(letters(tool), letters(scanner.Name))) {
			globs = append(globs, scanner.Secrets...)
		}
	}
	findings = slices.Clone(findings)
	for i := range findings {
		f := &findings[i]
		rule := f.Rule
		if rule == "" && !configured {
			rule = f.Title // in a tool's lines, the rule is not always told from the message
		}
		rule = strings.ToLower(rule)
		if f.Secret = f.Secret && !configured || slices.ContainsFunc(globs, func(glob string) bool { return matches(strings.ToLower(glob), rule) }); f.Secret {
			f.Category, f.Impact = cmp.Or(f.Category, "security"), cmp.Or(f.Impact, "security")
			f.Title, f.Body = withoutKeys(f.Title), withoutKeys(f.Body)
		}
	}
	return findings
}

// matches reports whether a text fits a glob, in which * is any text.
func matches(glob, text string) bool {
	piece, glob, more := strings.Cut(glob, "*")
	text, ok := strings.CutPrefix(text, piece)
	if !more {
		return ok && text == ""
	}
	for ok {
		if piece, glob, more = strings.Cut(glob, "*"); !more {
			return strings.HasSuffix(text, piece)
		}
		_, text, ok = strings.Cut(text, piece)
	}
	return false
}

var longWord = regexp.MustCompile(`(?:commit )?[\w+/=-]*[A-Za-z0-9]{16}[\w+/=-]*`)

// withoutKeys masks what looks like a key in a scanner's own words. A Mask cannot find one that a later commit removed.
func withoutKeys(text string) string {
	return longWord.ReplaceAllStringFunc(text, func(word string) string {
		if strings.HasPrefix(word, "commit ") || !strings.ContainsAny(word, "0123456789") {
			return word
		}
		return masked
	})
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

func letters(name string) string { return separators.Replace(strings.ToLower(name)) }
