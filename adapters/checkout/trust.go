package checkout

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Trust names the files that a change must not rewrite: they come from the base.
type Trust struct {
	// Globs match files, or folders with all that they hold.
	Globs []string
	// Command is a program with its arguments. Each file that a word of it names is trusted.
	Command []string
}

func (t Trust) matches(file string) bool {
	return slices.ContainsFunc(t.Globs, func(glob string) bool {
		glob = path.Clean(glob)
		return glob == file || doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	})
}

// words returns each part of the command that could be a path in the checkout. It errs towards too many.
func (t Trust) words() []string {
	var words []string
	for _, arg := range t.Command {
		arg = strings.NewReplacer(`"$PWD"/`, "", "$PWD/", "", "${PWD}/", "", "$(pwd)/", "", `\ `, "\x00").Replace(arg)
		words = append(words, arg)
		words = append(words, strings.FieldsFunc(arg, func(r rune) bool { return r == '"' || r == '\'' })...)
		for _, word := range strings.FieldsFunc(arg, func(r rune) bool { return strings.ContainsRune(" \t\n\"'`;&|<>()=,:@", r) }) {
			if words = append(words, word); len(word) > 2 && word[0] == '-' && word[1] != '-' {
				words = append(words, word[2:]) // as in -crules.yml
			}
		}
	}
	for i, word := range words {
		words[i] = strings.NewReplacer("\x00", " ", `\`, "/").Replace(word)
	}
	// A command may move first, as in "cd tools && ./review.sh".
	all := slices.Clone(words)
	for i, word := range words[:max(len(words)-1, 0)] {
		if word == "cd" || word == "pushd" || word == "-C" {
			for _, later := range words[i+2:] {
				all = append(all, words[i+1]+"/"+later)
			}
		}
	}
	return slices.DeleteFunc(all, func(word string) bool {
		clean := path.Clean(word)
		return path.IsAbs(clean) || clean == "." || clean == ".." || strings.HasPrefix(clean, "../") ||
			clean == ".git" || strings.HasPrefix(clean, ".git/")
	})
}
