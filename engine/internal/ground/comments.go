package ground

import (
	"path"
	"regexp"
	"strings"
	"unicode"
)

// syntax says how a family of languages writes comments and strings. Its pattern matches a string literal, as group
// 1, or a comment. A literal must close on its line, so that a stray quote hides no comment.
type syntax struct {
	files   string
	pattern *regexp.Regexp
}

const (
	doubleQuoted = `"(?:\\.|[^"\\\n])*"`
	anyQuoted    = doubleQuoted + `|'(?:\\.|[^'\\\n])*'|` + "`[^`\n]*`"
	// Where single quotes hold one character, a lone one may be a lifetime or a prime.
	charQuoted = doubleQuoted + `|'(?:\\.[^'\n]*|[^'\\\n])'|` + "`[^`\n]*`"

	slashes = `//.*|/\*(?s:.*?)\*/`
	markup  = `<!--(?s:.*?)-->`
	// In shells, a hash inside a word, as in $#, starts no comment.
	spacedHash = `(?m:^|[ \t;])#.*`
)

func newSyntax(files, literal, comment string) syntax {
	return syntax{" " + files + " ", regexp.MustCompile("(" + literal + ")|" + comment)}
}

var syntaxes = []syntax{
	newSyntax("go rs c h cc cpp cxx hpp m mm cs java kt kts scala swift zig", charQuoted, slashes),
	newSyntax("js jsx mjs cjs ts tsx mts cts dart groovy gradle proto sol css scss less cue jsonc", anyQuoted, `\{/\*(?s:.*?)\*/\}|`+slashes),
	newSyntax("py pyi rb r jl ex exs rego toml bzl graphql", anyQuoted, `#.*`),
	newSyntax("sh bash zsh bats pl pm yaml yml mk makefile dockerfile", anyQuoted, spacedHash),
	newSyntax("sql lua hs elm", anyQuoted, `--.*|/\*(?s:.*?)\*/`),
	newSyntax("lisp el clj cljs scm asm ini", doubleQuoted, `;.*`),
	newSyntax("erl hrl tex", doubleQuoted, `%.*`),
	newSyntax("html htm xml svg md markdown", `\b\B`, markup+`|(?m:^|[ \t])//.*`),
}

// anySyntax takes too much for a comment rather than too little, since an edit that counts lets a blocker go.
var anySyntax = newSyntax("", anyQuoted, slashes+"|"+markup+"|"+spacedHash+`|(?m:^|[ \t])--[ \t].*`)

func syntaxOf(name string) syntax {
	name = strings.ToLower(path.Base(name))
	kind := " " + name[strings.LastIndexByte(name, '.')+1:] + " "
	for _, s := range syntaxes {
		if strings.Contains(s.files, kind) {
			return s
		}
	}
	return anySyntax
}

// wrapping matches what formatters add when they break a line: a comma before a closing bracket, or a backslash.
var wrapping = regexp.MustCompile(`,(\s*[)\]}])|\\(\n)`)

// strip removes comments, white space outside strings, and the marks of wrapping. It keeps the line breaks.
func (s syntax) strip(text string) string {
	var kept strings.Builder
	at := 0
	for _, match := range append(s.pattern.FindAllStringSubmatchIndex(text, -1), []int{len(text), len(text), -1}) {
		kept.WriteString(strings.Map(withoutSpace, text[at:match[0]]))
		if matched := text[match[0]:match[1]]; match[2] >= 0 {
			kept.WriteString(matched)
		} else {
			kept.WriteString(strings.Repeat("\n", strings.Count(matched, "\n")))
		}
		at = match[1]
	}
	return wrapping.ReplaceAllString(kept.String(), "$1$2")
}

func withoutSpace(char rune) rune {
	if char != '\n' && (unicode.IsSpace(char) || char == '\ufeff') {
		return -1
	}
	return char
}
