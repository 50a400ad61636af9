package checkout

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas/glob"
)

// Trust names the files that a change must not rewrite: they come from the base.
type Trust struct {
	// Globs match files, or folders with all that they hold.
	Globs []string
	// Command is a program with its arguments. Each file that a word of it names is trusted.
	Command []string
	// WholeTree is for a program that is no agent, such as a secret scanner. It keeps the files that agents would load.
	WholeTree bool
}

// Removes reports whether a checkout lacks a file because agents would load it.
func (t Trust) Removes(file string) bool {
	return !t.WholeTree && !t.matches(file) && slices.ContainsFunc(strings.Split(file, "/"), isAgentConfig)
}

func (t Trust) matches(file string) bool {
	// A name such as [id].js is trusted as it is written, too.
	return glob.Match(t.Globs, file) || slices.Contains(t.Globs, file)
}

// liesBelow reports whether a glob starts with a path, as it does with a folder or a link on the way to its files.
func (t Trust) liesBelow(name string) bool {
	return slices.ContainsFunc(t.Globs, func(pattern string) bool { return strings.HasPrefix(path.Clean("/"+pattern), "/"+name+"/") })
}

// words returns each part of the command that could be a path in the checkout. It errs towards too many.
func (t Trust) words() []string {
	var words []string
	for _, arg := range spellings(t.Command) {
		arg = strings.ReplaceAll(arg, `\ `, "\x00")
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
	words = slices.Compact(words) // a plain argument came three times
	// A command may move first, as in "cd tools && ./review.sh".
	all := slices.Concat(words, pythonModules(words))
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

var (
	assignment = regexp.MustCompile(`(\w+)=["']?([^\s"';&|]*)`)
	// rootPrefix matches the ways in which a shell says "the checkout's root, then".
	rootPrefix = regexp.MustCompile("(\\$PWD|\\$\\{PWD\\}|(\\$\\(|`)(pwd( -[LP])?|git rev-parse --show-toplevel)[)`])\"?/")
)

// spellings returns the arguments with paths from the root made relative. One that sets and uses shell variables
// also comes with their values put in.
func spellings(command []string) (all []string) {
	for _, arg := range command {
		arg = rootPrefix.ReplaceAllString(arg, "")
		values := map[string]string{}
		for _, match := range assignment.FindAllStringSubmatch(arg, -1) {
			values[match[1]] = match[2]
		}
		if all = append(all, arg); len(values) > 0 && strings.Contains(arg, "$") {
			all = append(all, os.Expand(strings.ReplaceAll(arg, `"`, ""), func(name string) string { return values[name] }))
		}
	}
	return all
}

// pythonModules returns the files that "python -m a.b" may run. Python looks in the working folder first, so a change
// could also put one in the place of an installed linter.
func pythonModules(words []string) (files []string) {
	python := false
	for i, word := range words[:max(len(words)-1, 0)] {
		if python = python || strings.HasPrefix(path.Base(word), "python"); !python || word != "-m" {
			continue
		}
		var module string
		for part := range strings.SplitSeq(words[i+1], ".") {
			module = path.Join(module, part)
			files = append(files, module+".py", module+"/__init__.py")
		}
		files = append(files, module+"/__main__.py")
	}
	return files
}
