# METADATA
# description: |
#   Finds a change of whose new lines tests reach too few, by the coverage reports that are given as reviews.
#   Without a report the verdict is incomplete.
# custom:
#   example:
#     fires: Tests reach 5 of the 10 added lines of code.
#     does_not_fire: Tests reach 9 of them.
#   enabled: false
#   parameters:
#     percent:
#       default: 80
#       description: The share of the added lines with code that tests must reach.
#     except:
#       default: ["*_{test,spec}.*", "test_*", "*.{test,spec,d}.*", "*Test.*", "*Tests.*",
#         "{test,tests,testdata,spec,__tests__,e2e}/"]
#       description: Globs for files that do not count.
#     unlisted:
#       default: ["*.{py,js,jsx,ts,tsx,rs,java,kt,rb,c,cc,cpp,cs,swift,php}"]
#       description: Globs for files whose added lines count as missed when no report lists the file.
#     severity:
#       default: important
#       description: The severity of its findings.
package reviewctl.rules.hygiene.tested_lines

import data.reviewctl.lib.paths

raise contains finding if {
	input.test_coverage.known
	reached := sum([count(file.reached) | some file in _files])
	total := reached + sum([count(file.missed) | some file in _files])
	reached * 100 < _params.percent * total
	missed := [{"path": file.path, "line": file.missed[0]} | some file in _files; file.missed != []]
	finding := {
		"title": "Tests reach too few of the new lines",
		"body": sprintf("They reach %d of %d, and %v%% are needed.", [reached, total, _params.percent]),
		"severity": _params.severity,
		"category": "testing",
		"impact": "test-gap",
		"locations": array.slice(missed, 0, 10),
	}
}

incomplete contains {"reason": "no coverage report was given; pass one as a review"} if {
	not input.test_coverage.known
	some file in input.change.files
	file.added != []
}

_params := input.params["hygiene.tested_lines"]

_listed contains file.path if some file in input.test_coverage.files

_files contains file if {
	some file in input.test_coverage.files
	not paths.matches(_params.except, file.path)
}

# Most tools leave out a file that no test loads.
_files contains {"path": file.path, "reached": [], "missed": lines} if {
	some file in input.change.files
	not file.path in _listed
	paths.matches(_params.unlisted, file.path)
	not paths.matches(_params.except, file.path)
	lines := [added.line | some added in file.added; trim_space(added.text) != ""]
}
