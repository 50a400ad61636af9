package page

import (
	"html"
	"path"
	"strings"
)

// syntax is the little that colouring a few lines needs to know of a language. Full lexers would add megabytes
// to the binary, and an excerpt starts in mid-file, where they go wrong as easily.
type syntax struct {
	comment string // starts a comment that runs to the end of the line
	blocks  bool   // has /* comments */
	quotes  string
}

// syntaxOf takes a language's name or a file's path. It gives false for prose and for what it does not know.
func syntaxOf(name string) (syntax, bool) {
	name = strings.ToLower(path.Base(name))
	switch name[strings.LastIndexByte(name, '.')+1:] {
	case "go", "js", "jsx", "mjs", "cjs", "javascript", "ts", "tsx", "typescript", "vue", "c", "h", "cc", "cpp", "hpp",
		"cs", "csharp", "java", "kt", "kotlin", "scala", "swift", "php", "dart", "proto", "cue", "json", "css", "scss":
		return syntax{comment: "//", blocks: true, quotes: "\"'`"}, true
	case "rs", "rust", "zig":
		return syntax{comment: "//", blocks: true, quotes: `"`}, true
	case "sh", "bash", "zsh", "shell", "bats", "py", "python", "rb", "ruby", "pl", "ps1", "powershell", "rego", "ex", "exs",
		"yaml", "yml", "toml", "tf", "hcl", "nix", "mk", "make", "makefile", "dockerfile":
		return syntax{comment: "#", quotes: "\"'`"}, true
	case "sql", "lua":
		return syntax{comment: "--", quotes: `"'`}, true
	}
	return syntax{}, false
}

func keyword(word string) bool {
	switch word {
	case "and", "as", "async", "await", "break", "case", "catch", "chan", "class", "const", "contains", "continue", "def",
		"default", "defer", "do", "done", "elif", "else", "end", "enum", "esac", "every", "except", "export", "extends",
		"fi", "finally", "fn", "for", "from", "fun", "func", "function", "go", "if", "impl", "import", "in", "interface",
		"lambda", "let", "local", "match", "mut", "new", "not", "or", "package", "private", "protected", "pub", "public",
		"raise", "range", "return", "select", "some", "static", "struct", "switch", "then", "throw", "trait", "try",
		"type", "use", "val", "var", "void", "while", "with", "yield":
		return true
	}
	return false
}

func literal(word string) bool {
	switch word {
	case "true", "false", "nil", "null", "undefined", "True", "False", "None":
		return true
	}
	return '0' <= word[0] && word[0] <= '9'
}

// highlighter colours the lines of one piece of code, in order.
type highlighter struct {
	syntax
	known, inComment bool
}

func newHighlighter(name string) *highlighter {
	s, known := syntaxOf(name)
	return &highlighter{syntax: s, known: known}
}

// line returns a line of code as HTML.
func (h *highlighter) line(code string) string {
	if !h.known {
		return html.EscapeString(code)
	}
	var b strings.Builder
	for at := 0; at < len(code); {
		class, size := h.token(code[at:], at == 0 || code[at-1] == ' ' || code[at-1] == '\t')
		if class == "" {
			b.WriteString(html.EscapeString(code[at : at+size]))
		} else {
			b.WriteString(`<span class="` + class + `">` + html.EscapeString(code[at:at+size]) + `</span>`)
		}
		at += size
	}
	return b.String()
}

// token returns the class and the length of the token that starts s.
func (h *highlighter) token(s string, afterSpace bool) (class string, size int) {
	switch {
	case h.inComment || h.blocks && strings.HasPrefix(s, "/*"):
		end := strings.Index(s, "*/")
		if h.inComment = end < 0; h.inComment {
			return "comment", len(s)
		}
		return "comment", end + len("*/")
	case strings.HasPrefix(s, h.comment) && (afterSpace || h.blocks):
		return "comment", len(s)
	case strings.IndexByte(h.quotes, s[0]) >= 0:
		return "string", quoted(s)
	case !wordByte(s[0]):
		return "", 1
	}
	for size < len(s) && wordByte(s[size]) {
		size++
	}
	switch {
	case keyword(s[:size]):
		class = "keyword"
	case literal(s[:size]):
		class = "literal"
	case strings.HasPrefix(s[size:], "("):
		class = "call"
	}
	return class, size
}

func quoted(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case s[0]:
			return i + 1
		}
	}
	return len(s)
}

func wordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
