package checkout

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	shellWord = regexp.MustCompile(`(?s)(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s;&|()<>'"\\` + "`" + `])+|\|\||[;&|()\n` + "`]")
	// leadIn matches what comes before the program that does the work: interpreters, wrappers and the shell's own words.
	leadIn = regexp.MustCompile(`^((ba|da|k|z|pw)?sh|python[\d.]*|node|deno|bun|ruby|perl|php|java|go|uv|npx|run|` +
		`env|exec|time|timeout|\d+[smh]?|source|\.|if|then|else|do|!|\{)(\.exe)?$`)
	settingFlag = regexp.MustCompile(`^-[cf]$|conf|rcfile|rule|settings`)
)

// Checks reports whether the command is pointed at a file in order to check it, as far as its words tell. That is
// not so for a file that it runs or takes settings from, or that a glob trusts.
func (t Trust) Checks(file string) bool {
	var r roles
	r.addCommand(t.Command, false)
	names := func(word string) bool { return strings.HasSuffix("/"+file, "/"+path.Clean(word)) } // it may have moved first
	return !t.matches(file) && slices.ContainsFunc(r.operands, names) && !slices.ContainsFunc(r.own, names)
}

// roles sorts a command's words into the reviewer's own parts and what they are given.
type roles struct{ own, operands []string }

func (r *roles) addScript(script string) {
	var words []string
	unquote := strings.NewReplacer(`\ `, " ", `"`, "", "'", "")
	for _, word := range shellWord.FindAllString(strings.ReplaceAll(script, "\\\n", " "), -1) {
		if strings.Trim(word, ";&|()\n`") != "" {
			words = append(words, unquote.Replace(word))
			continue
		}
		r.addCommand(words, word == "|")
		words = nil
	}
	r.addCommand(words, false)
}

func (r *roles) addCommand(words []string, piped bool) {
	var program, flag string
	for _, word := range words {
		name, value, assigns := strings.Cut(word, "=")
		isFlag := strings.HasPrefix(word, "-")
		if isFlag && !assigns {
			flag = word
			continue
		}
		if isFlag {
			flag, word = name, value
		}
		switch {
		case program == "" && !isFlag && strings.HasSuffix(flag, "c"): // as in sh -ec
			for _, script := range spellings([]string{word}) {
				r.addScript(script)
			}
			program = "sh"
		case settingFlag.MatchString(flag):
			r.own = append(r.own, word)
		case program == "":
			if r.own = append(r.own, word); !assigns && !leadIn.MatchString(path.Base(word)) {
				program = path.Base(word)
			}
		case program == "echo" || program == "printf" || program == "cat" && !piped: // they print the review
		default:
			r.operands = append(r.operands, word)
		}
		flag = ""
	}
}
