package reviewctl.rules.calibration.stale_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.stale as rule

test_drops_a_stale_finding if {
	given.values(rule.drop, "finding") == {"f"} with input as given.judging([{"stale": true}], {}, {})
}

test_keeps_a_current_finding if {
	rule.drop == set() with input as given.judging([{}], {}, {})
}
