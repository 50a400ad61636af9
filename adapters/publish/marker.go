package publish

import "strings"

// A marker is a hidden first line that says what a comment of ours is. It is believed only there, and only from
// our own account, so quoting one achieves nothing.
const (
	markerStart = "<!-- reviewctl:"
	markerEnd   = " -->"

	summaryMarker = "summary" // the head
	ledgerMarker  = "ledger"  // the sealed ledger; it follows the summary's marker
	reviewMarker  = "review"  // the head
	findingMarker = "finding" // the id, the severity, and whether it blocks
	retiredMarker = "retired"
)

func marker(kind string, fields ...string) string {
	return markerStart + strings.Join(append([]string{kind}, fields...), " ") + markerEnd + "\n"
}

// cutMarker reads a marker of that kind at the start of a body.
func cutMarker(body, kind string) (fields []string, rest string, found bool) {
	line, rest, _ := strings.Cut(strings.TrimSpace(body), "\n")
	line, starts := strings.CutPrefix(strings.TrimSpace(line), markerStart)
	line, ends := strings.CutSuffix(line, markerEnd)
	if !starts || !ends {
		return nil, body, false
	}
	if fields = strings.Fields(line); len(fields) == 0 || fields[0] != kind {
		return nil, body, false
	}
	return fields[1:], rest, true
}

func hasMarker(body, kind string) bool {
	_, _, found := cutMarker(body, kind)
	return found
}
