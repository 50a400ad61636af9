package markdown

import (
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/prose"
	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
)

// code gives untrusted text, such as a path, as a code span.
func code(s string) string { return spans([]prose.Node{{Kind: prose.Code, Text: text.Line(s)}}, true) }

func codeSpan(s string) string {
	if strings.TrimSpace(s) == "" {
		return ""
	}
	s = verbatim(s)
	fence := fenceFor(s, "`")
	if s[0] == '`' || s[len(s)-1] == '`' {
		s = " " + s + " "
	}
	return fence + s + fence
}

// fenced gives untrusted text as a code block.
func fenced(language, content string) string {
	content = strings.Join(each(strings.Split(text.Printable(content), "\n"), verbatim), "\n")
	fence := fenceFor(content, "```")
	return fence + passiveLanguage(language) + "\n" + content + "\n" + fence
}

// longestRun keeps fences short. GitHub's parser takes no more than 80 backticks for a code span's fence, and
// lets 255 close any block.
var longestRun = strings.Repeat("`", 64)

// verbatim guards a line of code against those who read the Markdown's source: whoever looks for our markers
// or for slash commands, and a CI runner that prints it.
func verbatim(line string) string {
	line = strings.ReplaceAll(view.Inert(line), "<!--", "<!"+gap+"--")
	line = strings.ReplaceAll(line, longestRun, longestRun+gap)
	if rest := strings.TrimSpace(line); strings.HasPrefix(strings.ToLower(rest), "/reviewctl") {
		return strings.Replace(line, "/", "/"+gap, 1)
	}
	return line
}

// fenceFor lengthens a fence until the content does not hold it.
func fenceFor(content, fence string) string {
	for strings.Contains(content, fence) {
		fence += "`"
	}
	return fence
}

// passiveLanguage admits the languages that a forge only colours. Others draw diagrams or offer a commit.
func passiveLanguage(name string) string {
	const known = " bash bats c cc cpp cs csharp css cue diff dockerfile go h hcl html ini java javascript js json jsx" +
		" kotlin kt lua make makefile php powershell proto ps1 py python rb rego rs ruby rust scala sh shell sql swift" +
		" tf toml ts tsx typescript vue xml yaml yml "
	if name = strings.ToLower(name); !strings.Contains(name, " ") && strings.Contains(known, " "+name+" ") {
		return name
	}
	return ""
}
