# METADATA
# description: In BATS tests, asks for `assert_output` or `assert_equal` in place of a bare `[[ a == b ]]`.
# custom:
#   example:
#     fires: A test adds `[[ $output == ok ]]`.
#     does_not_fire: A test adds `assert_output ok`.
#   enabled: false
#   parameters:
#     paths:
#       default: ["*.bats"]
#       description: Globs for the test files.
#     severity:
#       default: suggestion
#       description: The severity of its findings.
package reviewctl.rules.bats.comparison

import data.reviewctl.lib.lines

raise contains lines.finding(hit, "Use `assert_output` in place of a `[[ ]]` comparison", _body, params.severity) if {
	params := input.params["bats.comparison"]

	# A test that stands alone is an assertion. After `if`, or before `&&` or `||`, it steers the script.
	some hit in lines.matching(`^\s*\[\[\s.*\s(==?|!=|=~)\s.*\s\]\]\s*(#.*)?$`, params.paths, [])
}

_body := "A failed `[[ ]]` shows neither value. `assert_output`, `refute_output` and `assert_equal` show both."
