package reviewctl.rules.calibration.withdrawn_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.withdrawn as rule

test_makes_it_a_suggestion if {
	_at_most([{"withdrawn": true}]) == {{"finding": "f", "severity": "suggestion", "reason": "ann withdrew it"}}
}

test_stops_at_what_another_source_says if {
	sources := [{"withdrawn": true, "severity": "critical"}, {"reviewer": "bob"}]
	given.values(_at_most(sources), "severity") == {"important"}
}

test_leaves_others_alone if _at_most([{}]) == set()

_at_most(sources) := result if result := rule.at_most with input as given.judging(sources, {}, {})
