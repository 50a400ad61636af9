# METADATA
# description: A changed file keeps its licence header, and a new one has one. Generated and vendored files need none.
# custom:
#   example:
#     fires: A change removes the `SPDX-License-Identifier` line from a Go file.
#     does_not_fire: A change edits an old file that never had a header.
#   enabled: false
#   reads_changed: [$paths]
#   parameters:
#     paths:
#       default: ["*.{go,py,js,jsx,ts,tsx,rs,java,kt,rb,c,h,cc,cpp,cs,swift,php,sh}"]
#       description: Globs for the files that carry a header.
#     except:
#       default: [vendor/, node_modules/, testdata/]
#       description: Globs for files to leave alone.
#     pattern:
#       default: '(?i)SPDX-License-Identifier:|\bcopyright\b|\blicen[cs]ed under\b'
#       description: A regular expression for the header.
#     lines:
#       default: 20
#       description: How many lines at the top of a file are searched.
#     new_files:
#       default: true
#       description: Whether a new file needs a header.
#     severity:
#       default: important
#       description: The severity of its findings.
package reviewctl.rules.hygiene.licence_header

import data.reviewctl.lib.paths

raise contains finding if {
	some file in input.change.files
	[file.generated, file.vendored] == [false, false]
	not paths.matches(_params.except, file.path)
	read := input.files[file.path]
	read.text != ""
	not _has_header(read.text)
	finding := {
		"title": _fault(read),
		"body": sprintf("Its first %d lines must match `%s`.", [_params.lines, _params.pattern]),
		"severity": _params.severity,
		"category": "licence",
		"path": file.path,
	}
}

_params := input.params["hygiene.licence_header"]

_fault(read) := "The licence header was removed" if {
	_has_header(read.base_text)
} else := "The new file has no licence header" if {
	_params.new_files
	not read.base_exists
}

_has_header(text) if regex.match(_params.pattern, concat("\n", array.slice(split(text, "\n"), 0, _params.lines)))
