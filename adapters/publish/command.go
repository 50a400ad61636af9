package publish

import (
	"strings"
	"unicode"
)

const commandWord = "/reviewctl"

// Command is a line of a comment that starts with /reviewctl. Verb is in lower case, and Rest is the rest of the line.
type Command struct{ Verb, Rest string }

// Commands finds the commands in a comment, and returns its other text. A line that is quoted, indented as
// code, fenced or hidden in an HTML comment is no command.
func Commands(body string) (commands []Command, other string) {
	var kept strings.Builder
	var fence string
	hidden := false
	for line := range strings.Lines(strings.TrimPrefix(body, "\uFEFF")) {
		trimmed := strings.TrimSpace(line)
		word, rest := cutWord(trimmed)
		switch {
		case fence != "":
			if strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == "" {
				fence = ""
			}
		case !hidden && opensFence(trimmed) != "":
			fence = opensFence(trimmed)
		case !hidden && strings.EqualFold(word, commandWord) && !strings.HasPrefix(line, "    ") && line[0] != '\t':
			verb, rest := cutWord(rest)
			commands = append(commands, Command{Verb: strings.ToLower(strings.TrimSuffix(verb, ":")), Rest: rest})
			continue
		case hidden || strings.HasPrefix(trimmed, "<!--"):
			hidden = !strings.Contains(line, "-->")
		}
		kept.WriteString(line)
	}
	return commands, strings.TrimSpace(kept.String())
}

func opensFence(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}

func cutWord(s string) (word, rest string) {
	if i := strings.IndexFunc(s, unicode.IsSpace); i >= 0 {
		return s[:i], strings.TrimSpace(s[i:])
	}
	return s, ""
}

// cutID takes a finding's id from the start of a command's text, as it may have been copied from a comment.
func cutID(s string) (id, rest string) {
	word, rest := cutWord(s)
	id = strings.ToLower(strings.Trim(word, "`:,."))
	if len(id) < 8 || len(id) > 64 || strings.Trim(id, "0123456789abcdef") != "" {
		return "", s
	}
	return id, rest
}
