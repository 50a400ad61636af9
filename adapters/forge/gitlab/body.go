package gitlab

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	markerStart = "<!-- reviewctl:"
	// gap is a zero-width space.
	gap = "\u200b"
)

// quickAction matches a line that GitLab may run with the token's rights, such as /merge. Fences are no protection,
// because some versions pair them up differently from Markdown.
var quickAction = regexp.MustCompile(`(?m)^/\pL`)

func isMarked(body string) bool { return strings.HasPrefix(body, markerStart) }

// guard keeps every line from being a quick action. GitLab drops carriage returns before it looks for one.
func guard(body string) string {
	return quickAction.ReplaceAllString(strings.ReplaceAll(body, "\r", ""), gap+"$0")
}

// unguard gives our note back as it was written, so that it is not taken for one that needs an update.
func unguard(body string) string {
	if !isMarked(body) {
		return body
	}
	return strings.ReplaceAll(body, "\n"+gap+"/", "\n/")
}

// spanSuggestion makes a suggestion replace the lines above its comment too. One that guard would change becomes
// plain code, since a suggestion is committed as it stands.
func spanSuggestion(body string, above int) string {
	parts := strings.Split(body, "\n```suggestion\n")
	for i, part := range parts[1:] {
		language := fmt.Sprintf("suggestion:-%d+0", above)
		if code, _, _ := strings.Cut(part, "```"); guard(code) != code {
			language = ""
		}
		parts[i+1] = language + "\n" + part
	}
	return strings.Join(parts, "\n```")
}
