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

// scannersJSON is a config. Its names match any reviewer whose name holds them.
//
//go:embed scanners.json
var scannersJSON []byte

var scanners = sync.OnceValue(func() (config schemas.Config) {
	_ = json.Unmarshal(scannersJSON, &config) // a test has CUE validate it
	return config
})

// Mark returns a tool's findings with Secret set on its leaks. The configs' settings replace what is known of the
// tool, and add up, so that a repository cannot undo its organisation's.
func Mark(findings []schemas.Finding, tool string, configs []schemas.Config) []schemas.Finding {
	var globs []string
	configured := false
	for _, config := range configs {
		if reviewer, _ := config.Reviewer(tool); reviewer.Secrets != nil {
			globs, configured = append(globs, reviewer.Secrets...), true
		}
	}
	for _, scanner := range scanners().Reviewers {
		if !configured && strings.Contains(letters(tool), letters(scanner.Name)) {
			globs = append(globs, scanner.Secrets...)
		}
	}
	if len(globs) == 0 && !configured {
		return findings
	}
	for i, glob := range globs {
		globs[i] = strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(glob, "")), `\*`, ".*")
	}
	rules := regexp.MustCompile(`(?is)^(?:` + strings.Join(globs, "|") + `)$`)
	findings = slices.Clone(findings)
	for i := range findings {
		f := &findings[i]
		if f.Secret = f.Secret && !configured || len(globs) > 0 && rules.MatchString(f.Rule); f.Secret {
			f.Category, f.Impact = cmp.Or(f.Category, "security"), cmp.Or(f.Impact, "security")
		}
	}
	return findings
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

func letters(name string) string { return separators.Replace(strings.ToLower(name)) }
