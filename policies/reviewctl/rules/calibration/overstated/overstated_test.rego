package reviewctl.rules.calibration.overstated_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.overstated as rule

test_lowers_no_further_than_important if {
	_at_most([{}], {}, "important") == {{"finding": "f", "severity": "important", "reason": _reason}}
}

test_lowers_as_assessed_on_request if {
	_at_most([{}], {}, "suggestion") == {{"finding": "f", "severity": "suggestion", "reason": _reason}}
}

test_needs_a_real_quote if _at_most([{}], {"grounded": false}, "important") == set()

test_yields_to_two_reviewers if _at_most([{}, {"reviewer": "cy"}], {}, "important") == set()

_reason := "bob found it overstated: checked"

_at_most(sources, fields, lowest) := result if {
	assessment := given.assessment(object.union({"result": "overstated", "severity": "suggestion"}, fields))
	params := {"calibration.overstated": {"severity": lowest}}
	result := rule.at_most with input as given.judging(sources, {"assessments": [assessment]}, params)
}
