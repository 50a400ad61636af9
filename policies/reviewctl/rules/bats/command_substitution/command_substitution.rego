# METADATA
# description: In BATS tests, asks for `run -0` in place of `$(...)`, which fails without showing the output.
# custom:
#   example:
#     fires: A test adds `out=$(tool list)`.
#     does_not_fire: A test adds `dir=$(mktemp -d)`.
#   enabled: false
#   parameters:
#     paths:
#       default: ["*.bats"]
#       description: Globs for the test files.
#     severity:
#       default: suggestion
#       description: The severity of its findings.
#     allow:
#       default: [mktemp, dirname, basename, pwd, date, cd, seq, realpath]
#       description: Commands that may be substituted.
package reviewctl.rules.bats.command_substitution

import data.reviewctl.lib.lines

raise contains lines.finding(hit, "Use `run -0` in place of `$(...)`", _body, params.severity) if {
	params := input.params["bats.command_substitution"]
	some hit in lines.matching(`\$\(`, params.paths, [])

	# Escapes, single quotes and comments hide a substitution; an apostrophe in double quotes does not.
	code := regex.replace(hit.text, `\\.|("(?:[^"\\]|\\.)*")|'[^']*'|(?:^|\s)#.*`, "$1")
	some call in regex.find_all_string_submatch_n(`(?:^|[^\\])\$\(\s*([^\s()<][^\s()]*)`, code, -1)
	not call[1] in params.allow
}

_body := "When a substituted command fails, BATS shows neither its output nor its status. Read `$output` instead."
