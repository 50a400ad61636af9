# METADATA
# description: Searches of the lines that a change adds.
package reviewctl.lib.lines

import data.reviewctl.lib.paths

# METADATA
# description: The added lines that match a pattern, as {path, line, text}, in the files that the globs select.
matching(pattern, included, excluded) := [{"path": file.path, "line": added.line, "text": added.text} |
	some file in input.change.files
	paths.selected(included, excluded, file.path)
	some added in file.added
	regex.match(pattern, added.text)
]

# METADATA
# description: A finding on such a line.
finding(hit, title, body, severity) := {
	"title": title,
	"body": body,
	"severity": severity,
	"category": "convention",
	"locations": [{"path": hit.path, "line": hit.line}],
}
