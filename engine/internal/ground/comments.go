package ground

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// The ways to write a string. Most must close on their line, so that a stray quote hides no comment.
const (
	doubleQuoted = `"(?:\\.|[^"\\\n])*"`
	singleQuoted = `'(?:\\.|[^'\\\n])*'`
	backQuoted   = "`[^`\n]*`"
	// A quote that follows a letter is an apostrophe or a prime.
	anyQuoted = doubleQuoted + `|\B` + singleQuoted + "|" + backQuoted
	// Where single quotes hold one character, a lone one may be a lifetime.
	charQuoted   = doubleQuoted + `|'(?:\\.[^'\n]*|[^'\\\n])'|` + backQuoted
	pythonQuoted = `(?s:""".*?"""|'{3}.*?'{3})|` + doubleQuoted + "|" + singleQuoted
	neverQuoted  = `\b\B`
)

// The ways to write a comment that several languages share.
const (
	block   = `/\*(?s:.*?)\*/`
	slashes = `//.*|` + block
	// In shells, a hash inside a word, as in $#, starts no comment.
	spacedHash = `(?m:^|[ \t;])#.*`
	templates  = `(?s:<!--.*?-->|\{#.*?#\}|\{\{-? ?/\*.*?\*/ ?-?\}\}|\{\{!.*?\}\}|<%(?:#|--).*?%>|@\*.*?\*@|\{/\*.*?\*/\})`
)

// lexer returns a pattern that matches a string, as group 1, or a comment.
func lexer(literal, comment string) *regexp.Regexp {
	return regexp.MustCompile("(" + literal + ")|" + comment)
}

// lexers holds each family of languages under the extensions of its files.
var lexers = map[string]*regexp.Regexp{
	"go rs c h cc cpp cxx hpp mm cs java kt kts scala swift zig":                   lexer(charQuoted, slashes),
	"js jsx mjs cjs ts tsx mts cts dart groovy gradle proto sol css scss less cue": lexer(anyQuoted, `\{`+block+`\}|`+slashes),
	"py pyi bzl toml graphql":                                lexer(pythonQuoted, `#.*`),
	"rb r jl ex exs rego ps1 psm1 nim":                       lexer(anyQuoted, `(?s:<#.*?#>|#=\s.*?=#|(?m:^=begin.*?^=end))|#.*`),
	"sh bash zsh bats pl pm yaml yml mk makefile dockerfile": lexer(anyQuoted, spacedHash),
	"sql lua ada adb ads vhd vhdl":                           lexer(anyQuoted, `--\[=*\[(?s:.*?)\]=*\]|--.*|`+block+`|(?m:^|[ \t])# .*`),
	"hs elm purs":                                            lexer(charQuoted, `\{-(?s:.*?)-\}|--.*`),
	"ml mli fs fsi fsx":                                      lexer(charQuoted, `\(\*[^)](?s:.*?)\*\)|//.*`),
	"pas dpr":                                                lexer(anyQuoted, `(?s:\(\*.*?\*\)|\{.*?\})|//.*`),
	"lisp el clj cljs cljc scm rkt":                          lexer(doubleQuoted, `#\|(?s:.*?)\|#|;.*`),
	"asm s ini cfg properties":                               lexer(doubleQuoted, `;.*|(?m:^[ \t]*)!.*|`+spacedHash+"|"+block),
	"erl hrl tex":                                            lexer(doubleQuoted, `%.*`),
	"m":                                                      lexer(charQuoted, `%.*|`+slashes), // MATLAB or Objective-C
	"f f90 f95 f03":                                          lexer(anyQuoted, `!.*`),
	"vb vbs bas":                                             lexer(doubleQuoted, `'.*|(?i:\brem\b).*`),
	"bat cmd":                                                lexer(doubleQuoted, `(?im:(?:^|&)[ \t]*(?:@?rem\b|::)).*`),
	"html htm xml svg md markdown":                           lexer(neverQuoted, templates+"|"+block+`|(?m:^|[ \t])//.*`),
}

// anyLexer takes too much for a comment rather than too little, since an edit that counts lets a blocker go.
var anyLexer = lexer(anyQuoted, templates+"|"+slashes+"|"+spacedHash+`|(?m:^|[ \t])--[ \t].*`)

// commentMarks finds only the marks that open and close comments, and leaves their words.
var commentMarks = lexer(neverQuoted, `\*/|-->|"""|(?m:^[ \t]*(?:/[/*]+|<!--|[#*;%!]+|--+))`)

// The extensions under which a formatter may add or remove semicolons, and those under which it may swap quotes.
const (
	optionalSemicolons = "go js jsx mjs cjs ts tsx mts cts vue py rb sh bash zsh bats kt kts swift scala groovy lua r ps1"
	equalQuotes        = "js jsx mjs cjs ts tsx mts cts vue py pyi bzl lua r css scss less"
)

// syntax is what tells a file's code from its layout.
type syntax struct {
	lexer                           *regexp.Regexp
	optionalSemicolons, equalQuotes bool
}

func syntaxOf(name string) syntax {
	name = strings.ToLower(path.Base(name))
	among := func(extensions string) bool {
		return slices.Contains(strings.Fields(extensions), name[strings.LastIndexByte(name, '.')+1:])
	}
	s := syntax{anyLexer, among(optionalSemicolons), among(equalQuotes)}
	for extensions, lexer := range lexers {
		if among(extensions) {
			s.lexer = lexer
		}
	}
	return s
}
