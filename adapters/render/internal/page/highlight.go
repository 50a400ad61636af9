package page

import (
	"html"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	slashComment = `(//.*|/\*(?s:.*?)(?:\*/|\z))`
	doubleQuoted = `"(?:\\.|[^"\n])*"?`
	quoted       = doubleQuoted + `|'(?:\\.|[^'\n])*'?`
	backticked   = "`(?:\\\\.|[^`\n])*`?"
)

// syntaxes are the little that colouring a few lines needs to know, by language or file ending. Full lexers would add
// megabytes to the binary, and an excerpt starts in mid-file, where they go wrong as easily.
var syntaxes = map[string]*regexp.Regexp{
	"go js jsx mjs cjs javascript ts tsx typescript vue c h cc cpp hpp cs csharp java kt kotlin scala swift php dart " +
		"proto cue json css scss": tokenPattern(slashComment, quoted+"|"+backticked),
	"sh bash zsh shell bats py python rb ruby pl ps1 powershell rego ex exs yaml yml toml tf hcl nix mk make makefile " +
		"dockerfile": tokenPattern(`(?:^|[ \t])(#.*)`, quoted+"|"+backticked),
	"rs rust zig": tokenPattern(slashComment, doubleQuoted),
	"sql lua":     tokenPattern(`(?:^|[ \t])(--.*)`, quoted),
}

// tokenPattern has three groups: a comment, a string and a word.
func tokenPattern(comment, text string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)` + comment + `|(` + text + `)|([\w[:^ascii:]]+)`)
}

var (
	keywords = strings.Fields(`and as async await break case catch chan class const contains continue def default defer do
		done elif else end enum esac every except export extends fi finally fn for from fun func function go if impl import
		in interface lambda let local match mut new not or package private protected pub public raise range return select
		some static struct switch then throw trait try type use val var void while with yield`)
	literals = strings.Fields("true false nil null undefined True False None")
)

// highlight returns the lines of some code as HTML. The name is a language's or a file's. Prose, and a language that is
// not known, stay plain.
func highlight(name, code string) []string {
	name = strings.ToLower(path.Base(name))
	var tokens [][]int
	for names, pattern := range syntaxes {
		if slices.Contains(strings.Fields(names), name[strings.LastIndexByte(name, '.')+1:]) {
			tokens = pattern.FindAllStringSubmatchIndex(code, -1)
		}
	}
	var b strings.Builder
	written := 0
	for _, at := range tokens {
		start, end := max(at[2], at[4], at[6]), at[1]
		if class := classOf(code, at); class != "" {
			open := `<span class="` + class + `">`
			b.WriteString(html.EscapeString(code[written:start]))
			b.WriteString(open + strings.ReplaceAll(html.EscapeString(code[start:end]), "\n", "</span>\n"+open) + "</span>")
			written = end
		}
	}
	return strings.Split(b.String()+html.EscapeString(code[written:]), "\n")
}

// classOf names a match of a tokenPattern, or is "" for a plain word.
func classOf(code string, at []int) string {
	switch word := code[at[0]:at[1]]; {
	case at[2] >= 0:
		return "comment"
	case at[4] >= 0:
		return "string"
	case slices.Contains(keywords, word):
		return "keyword"
	case slices.Contains(literals, word) || '0' <= word[0] && word[0] <= '9':
		return "literal"
	case strings.HasPrefix(code[at[1]:], "("):
		return "call"
	}
	return ""
}
