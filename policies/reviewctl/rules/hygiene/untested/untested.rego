# METADATA
# description: Finds a change that adds lines to source files and changes no test.
# custom:
#   example:
#     fires: The change adds lines to `store.go` alone.
#     does_not_fire: It also changes `store_test.go`.
#   enabled: false
#   parameters:
#     sources:
#       default: ["*.{go,py,js,jsx,ts,tsx,rs,java,kt,rb,c,cc,cpp,cs,swift,php,rego}"]
#       description: Globs for source files.
#     tests:
#       default: ["*_{test,spec}.*", "test_*", "*.{test,spec}.*", "*Test.*", "*Tests.*", "*.bats",
#         "{test,tests,testdata,spec,__tests__,e2e}/"]
#       description: Globs for tests.
#     severity:
#       default: suggestion
#       description: The severity of its findings.
package reviewctl.rules.hygiene.untested

import data.reviewctl.lib.paths

raise contains finding if {
	not _tested
	changed := [file.path | some file in input.change.files; file.added != []; paths.matches(_params.sources, file.path)]
	finding := {
		"title": "Source changed, but no test did",
		"body": sprintf("The change adds lines to %d source files, starting with %s.", [count(changed), changed[0]]),
		"severity": _params.severity,
		"category": "testing",
		"impact": "test-gap",
	}
}

_params := input.params["hygiene.untested"]

_tested if {
	some file in input.change.files
	file.status != "deleted"
	paths.matches(_params.tests, file.path)
}
