# METADATA
# description: Limits the lines of a change, without deleted, generated and vendored files, and the bytes of each file.
# custom:
#   example:
#     fires: A change adds 1,200 lines of code, or a video of 30 MB.
#     does_not_fire: A change rewrites a lock file.
#   enabled: false
#   parameters:
#     max_lines:
#       default: 1000
#       description: How many lines a change may add and remove.
#     max_file_bytes:
#       default: 1048576
#       description: How large a file may be once the change has written it. Generated files count too.
#     except:
#       default: []
#       description: Globs for files that count for neither limit.
#     severity:
#       default: important
#       description: The severity of its findings.
package reviewctl.rules.hygiene.size

import data.reviewctl.lib.paths

raise contains _finding("The change is too large to review well", body, []) if {
	total := sum([(count(file.added) + count(file.removed)) |
		some file in _written
		[file.generated, file.vendored] == [false, false]
	])
	total > _params.max_lines
	body := sprintf("It adds and removes %d lines, and the limit is %d. Split it.", [total, _params.max_lines])
}

raise contains _finding("The file is too large to commit", body, [{"path": file.path}]) if {
	some file in _written
	file.size > _params.max_file_bytes
	[file.binary, file.too_large, file.added] != [false, false, []]
	body := sprintf("It has %d bytes, and the limit is %d.", [file.size, _params.max_file_bytes])
}

_params := input.params["hygiene.size"]

_written := [file |
	some file in input.change.files
	file.status != "deleted"
	not paths.matches(_params.except, file.path)
]

_finding(title, body, locations) := {
	"title": title,
	"body": body,
	"severity": _params.severity,
	"category": "convention",
	"locations": locations,
}
