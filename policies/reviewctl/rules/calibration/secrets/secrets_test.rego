package reviewctl.rules.calibration.secrets_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.secrets as rule

test_a_leak_is_critical if {
	_at_least({}) == {{"finding": "f", "severity": "critical", "reason": "scan found a secret"}}
}

test_leaves_alone[fields] if {
	some fields in [
		{"secret": false},
		{"kind": "model"},
		{"suppressed": "allowed in the source"},
		{"stale": true},
		{"rule": "test-key"},
		{"severity": "critical"},
	]
	_at_least(fields) == set()
}

_at_least(fields) := result if {
	leak := object.union({"reviewer": "scan", "kind": "tool", "severity": "suggestion", "secret": true}, fields)
	result := rule.at_least with input as given.run({
		"findings": [given.finding([leak], {})],
		"params": {"calibration.secrets": {"severity": "critical"}},
		"config": {"reviewers": [{"name": "scan", "levels": {}, "rules": {"test-key": "suggestion"}}]},
	})
}
