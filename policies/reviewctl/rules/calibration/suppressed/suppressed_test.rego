package reviewctl.rules.calibration.suppressed_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.suppressed as rule

test_drops_a_suppressed_result if {
	dropped := rule.drop with input as given.judging([{"suppressed": "in source"}], {}, {})
	dropped == {{"finding": "f", "reason": "ann suppressed it: in source"}}
}

test_keeps_it_when_another_reviewer_raises_it if {
	rule.drop == set() with input as given.judging([{"suppressed": "in source"}, {"reviewer": "bob"}], {}, {})
}
