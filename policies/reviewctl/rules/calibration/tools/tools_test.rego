package reviewctl.rules.calibration.tools_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.tools as rule

test_raises_a_level if {
	lifted := rule.at_least with input as _judging([_warning])
	lifted == {{"finding": "f", "severity": "critical", "reason": "the config makes lint's warning critical"}}
}

test_a_rule_beats_its_level if {
	sources := [object.union(_warning, {"rule": "godot", "severity": "important"})]
	given.values(rule.at_most, "severity") == {"suggestion"} with input as _judging(sources)
	rule.at_least == set() with input as _judging(sources)
}

test_does_not_lower_what_a_model_said_too if {
	rule.at_most == set() with input as _judging([{"reviewer": "lint", "rule": "godot"}, {}])
}

test_does_not_revive[fields] if {
	some fields in [{"suppressed": "in source"}, {"stale": true}, {"reviewer": "other"}]
	rule.at_least == set() with input as _judging([object.union(_warning, fields)])
}

test_does_not_revive_what_a_model_invented if {
	invented := {"kind": "model", "locations": [given.place({"grounding": "file-missing"})]}
	rule.at_least == set() with input as _judging([object.union(_warning, invented)])
}

_warning := {"reviewer": "lint", "kind": "tool", "severity": "suggestion", "original_severity": "warning"}

_judging(sources) := given.run({
	"findings": [given.finding(sources, {})],
	"config": {"reviewers": [{"name": "Lint", "levels": {"Warning": "critical"}, "rules": {"godot": "suggestion"}}]},
})
