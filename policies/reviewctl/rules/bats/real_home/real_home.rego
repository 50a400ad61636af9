# METADATA
# description: |
#   Finds BATS tests that write under the real home folder. A file in which the change sets HOME is left alone.
# custom:
#   example:
#     fires: A test adds `touch ~/.toolrc`.
#     does_not_fire: The change also sets HOME in that file.
#   enabled: false
#   parameters:
#     paths:
#       default: ["*.bats"]
#       description: Globs for the test files.
#     severity:
#       default: important
#       description: The severity of its findings.
package reviewctl.rules.bats.real_home

import data.reviewctl.lib.lines

raise contains lines.finding(hit, "The test writes under the real home folder", _body, params.severity) if {
	params := input.params["bats.real_home"]
	isolated := {hit.path | some hit in lines.matching(`^\s*(export\s+|local\s+)?HOME=`, params.paths, [])}
	some hit in lines.matching(`HOME|~/`, params.paths, [])
	not hit.path in isolated
	regex.match(_writes, regex.replace(hit.text, `(^|\s)#.*`, ""))
}

_home := `("?\$(\{HOME\}|HOME\b)|~/)`

_writes := concat("|", [
	concat("", [`>\s*`, _home]),
	concat("", [`(^|[\s;&|(])(rm|rmdir|mkdir|touch|mv|tee|chmod|truncate|sed\s+-i\S*)\s([^;&|<]*\s)?`, _home]),
	concat("", [`(^|[\s;&|(])(cp|ln|install|rsync)\s[^;&|]*\s`, _home, `(\S*|[^"]*")\s*($|[;&|])`]),
])

_body := "A failed run leaves the developer's own files changed. Set `HOME` to `$BATS_TEST_TMPDIR` first."
