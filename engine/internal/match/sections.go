package match

import "strings"

// maxText is how many bytes of a body, and of its quotes, are read. A finding states its point well before that.
const maxText = 8 << 10

// section is the part of a Markdown body that a line is in.
type section int

const (
	prose  section = iota
	quoted         // the code that the finding is about
	patch          // the code that it proposes
)

// readSections calls visit for each line of a body. A diff's context lines are left out.
func readSections(body string, visit func(section, string)) {
	in, fixing, diff := prose, false, false
	for line := range strings.Lines(opening(body)) {
		trimmed := strings.TrimSpace(line)
		fence := strings.HasPrefix(trimmed, "```") && !strings.Contains(strings.TrimLeft(trimmed, "`"), "`")
		switch {
		case fence && in != prose:
			in = prose
		case fence:
			in, diff = quoted, strings.Contains(trimmed, "diff")
			if diff || fixing || strings.Contains(trimmed, "suggestion") {
				in = patch
			}
		case in == prose:
			fixing = fixing || startsFix(trimmed)
			visit(prose, line)
		case !diff || line[0] == '+' || line[0] == '-':
			visit(in, line)
		}
	}
}

func startsFix(line string) bool {
	line = strings.TrimPrefix(strings.TrimLeft(line, "*_#- "), "Suggested ")
	return len(line) > 3 && strings.EqualFold(line[:3], "fix") && strings.ContainsRune(":* ", rune(line[3]))
}

// opening is the part of a text that is read. It may end in mid-character, which is part of no word.
func opening(text string) string { return text[:min(len(text), maxText)] }
