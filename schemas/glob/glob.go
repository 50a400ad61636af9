// Package glob reads the globs of a config, exactly as the policy's library reviewctl.lib.paths does.
package glob

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gobwas/glob"
)

// Match reports whether a path from the repository's root matches one of the globs. A glob without a slash matches at
// any depth, "**/" also matches no folder at all, and a folder matches all that is in it.
func Match(globs []string, path string) bool {
	return slices.ContainsFunc(globs, func(pattern string) bool {
		return slices.ContainsFunc(compile(pattern), func(variant *glob.Pattern) bool { return variant.Match("/" + path) })
	})
}

// compiled holds the variants of each glob that has been used.
var compiled sync.Map

func compile(pattern string) (variants []*glob.Pattern) {
	if known, ok := compiled.Load(pattern); ok {
		return known.([]*glob.Pattern)
	}
	rooted := strings.TrimSuffix(pattern, "/")
	if strings.Contains(rooted, "/") {
		rooted = "/" + strings.TrimLeft(strings.TrimPrefix(rooted, "./"), "/")
	} else {
		rooted = "/**/" + rooted
	}
	forms := []string{rooted}
	if last := strings.LastIndex(rooted, "/**/"); last >= 0 {
		forms = append(forms, strings.ReplaceAll(rooted, "/**/", "/"), strings.Replace(rooted, "/**/", "/", 1), rooted[:last]+rooted[last+len("/**"):])
	}
	for _, form := range slices.Compact(forms) {
		for _, inside := range []string{"", "/**"} {
			if variant, err := glob.Compile(form+inside, '/'); err == nil {
				variants = append(variants, variant)
			}
		}
	}
	compiled.Store(pattern, variants)
	return variants
}

// Check refuses a glob that is faulty, or that is written as for another tool and would match nothing.
func Check(pattern string) error {
	if _, err := glob.Compile(pattern, '/'); err != nil {
		return fmt.Errorf("%q is not a glob: %w", pattern, err)
	}
	if advice := matchesNothing(pattern); advice != "" {
		return fmt.Errorf("%q would match nothing; %s", pattern, advice)
	}
	return nil
}

var windowsPath = regexp.MustCompile(`\\(\w|\*)`)

// matchesNothing says how to mend a glob that is written as for another tool, or returns "".
func matchesNothing(pattern string) string {
	switch {
	case strings.HasPrefix(pattern, "!"):
		return "a glob cannot be negated, so list it under except, or list the files that are wanted"
	case windowsPath.MatchString(pattern):
		return "separate folders with /"
	case pattern != "" && strings.Trim(pattern, "./") == "":
		return `write "**" for every file`
	case strings.HasSuffix(pattern, "/..."):
		return "a folder's name alone matches all that is in it"
	case pattern != strings.TrimSpace(pattern), strings.Contains(pattern, ", "), strings.Contains(pattern, " *."):
		return "spaces count, so list each glob apart, and write ? for a space in a name"
	}
	return ""
}
