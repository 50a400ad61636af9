package reviewctl.rules.calibration.recoverable_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.recoverable as rule

test_caps_what_is_easy_to_undo[recovery] if {
	some recovery in ["one-step", "automatic"]
	given.values(_at_most({"recovery": recovery, "impact": "data-loss"}), "severity") == {"important"}
}

test_leaves_alone[facts] if {
	some facts in [{}, {"recovery": "manual"}, {"recovery": "one-step", "impact": "security"}]
	_at_most(facts) == set()
}

_at_most(facts) := result if {
	params := {"calibration.recoverable": {"recoveries": ["one-step", "automatic"], "except_impacts": ["security"]}}
	result := rule.at_most with input as given.judging([facts], {}, params)
}
