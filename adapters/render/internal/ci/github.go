package ci

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// Annotations writes workflow commands for GitHub Actions. GitHub shows only the first ten of each level, so
// blockers come first, and what concerns the whole review precedes the other findings of its level.
func Annotations(w io.Writer, source *schemas.Report) error {
	r, out := newReport(source), bufio.NewWriter(w)
	items := r.items()
	findings := func(l level, command string) {
		for _, it := range items {
			if it.level != l {
				continue
			}
			title := it.title
			if it.finding != nil {
				title = it.finding.Label + ": " + title
			}
			annotate(out, command, it.at, title, view.Join("\n\n", it.title, it.plain))
		}
	}
	notices := func(prominent bool, command string) {
		for _, notice := range r.Notices(prominent) {
			annotate(out, command, anchor{}, tool, view.Cite(notice.Reason, notice.Rule))
		}
	}
	findings(levelError, "error")
	notices(true, "warning")
	if causes := r.Causes(); len(causes) > 0 && r.Verdict != schemas.Incomplete {
		annotate(out, "warning", anchor{}, tool, text.Clip(strings.Join(causes, "\n"), maxBody))
	}
	findings(levelWarning, "warning")
	annotate(out, "notice", anchor{}, tool, fmt.Sprintf("Verdict: %s (%s). %s", r.Verdict, r.Tally(), r.Meaning()))
	notices(false, "notice")
	findings(levelNote, "notice")
	return out.Flush()
}

func annotate(out *bufio.Writer, command string, at anchor, title, message string) {
	var properties []string
	if at.path != "" {
		properties = append(properties, "file="+escapeProperty(at.path))
	}
	if at.line > 0 {
		properties = append(properties, fmt.Sprintf("line=%d,endLine=%d", at.line, at.end))
	}
	properties = append(properties, "title="+escapeProperty(text.Clip(text.Line(title), 250)))
	fmt.Fprintf(out, "::%s %s::%s\n", command, strings.Join(properties, ","), escapeData(message))
}

// escapeData also makes each line inert, since a runner prints the message again with its line breaks restored.
func escapeData(s string) string {
	lines := strings.Split(text.Printable(s), "\n")
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(view.Inert(line), "%", "%25")
	}
	return strings.Join(lines, "%0A")
}

func escapeProperty(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(escapeData(s), ":", "%3A"), ",", "%2C")
}
