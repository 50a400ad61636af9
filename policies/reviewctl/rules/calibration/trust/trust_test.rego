package reviewctl.rules.calibration.trust_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.trust as rule

test_goes_down_one_level if {
	_caps([{"trust": "low"}], {}) == {"suggestion"}
	_caps([{"trust": "low", "severity": "critical"}], {}) == {"important"}
}

test_holds_beside_a_trusted_source if _caps([{"trust": "low"}, {"reviewer": "bob"}], {}) == set()

test_holds_when_confirmed if _caps([{"trust": "low"}], {"assessments": [given.assessment({})]}) == set()

test_holds_when_raised_again_without_an_answer if {
	_caps([{"trust": "low"}], {"history": {"status": "open", "times_raised": 2}}) == set()
}

_caps(sources, fields) := result if {
	params := {"calibration.trust": {"until_raised": 2}}
	result := given.values(rule.at_most, "severity") with input as given.judging(sources, fields, params)
}
