package reviewctl.rules.calibration.misconfiguration_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.misconfiguration as rule

test_makes_it_a_suggestion if _caps([{"trigger": "misconfiguration"}]) == {"suggestion"}

test_stops_at_what_another_source_says if {
	_caps([{"trigger": "misconfiguration", "severity": "critical"}, {"reviewer": "bob"}]) == {"important"}
}

test_leaves_alone[facts] if {
	some facts in [
		{"trigger": "uncommon"},
		{"trigger": "misconfiguration", "impact": "security"},
		{"trigger": "misconfiguration", "impact": "data-loss"},
	]
	_caps([facts]) == set()
}

_caps(sources) := result if {
	params := {"calibration.misconfiguration": {"except_impacts": ["security", "data-loss"]}}
	result := given.values(rule.at_most, "severity") with input as given.judging(sources, {}, params)
}
