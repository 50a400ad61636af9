package reviewctl.rules.calibration.overstated_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.overstated as rule

test_lowers_as_assessed if {
	_at_most([{}], {}) == {{"finding": "f", "severity": "suggestion", "reason": "bob found it overstated: checked"}}
}

test_needs_a_real_quote if _at_most([{}], {"grounded": false}) == set()

test_yields_to_two_reviewers if _at_most([{}, {"reviewer": "cy"}], {}) == set()

_at_most(sources, fields) := result if {
	assessment := given.assessment(object.union({"result": "overstated", "severity": "suggestion"}, fields))
	result := rule.at_most with input as given.judging(sources, {"assessments": [assessment]}, {})
}
