package reviewctl.rules.gate.important_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.gate.important as rule

test_blocks[facts] if {
	some facts in [
		{},
		{"origin": "regression"},
		{"trigger": "uncommon"},
		{"trigger": "uncommon", "impact": "security"},
		{"trigger": "uncommon", "impact": "data-loss"},
		{"origin": "pre-existing", "locations": [given.place({"scope": "added"})]},
	]
	_block([facts]) == {{"finding": "f", "reason": "important findings block"}}
}

test_does_not_block[facts] if {
	some facts in [{"origin": "pre-existing"}, {"trigger": "uncommon", "impact": "crash"}, {"severity": "suggestion"}]
	_block([facts]) == set()
}

test_a_source_that_would_block_alone_still_does if {
	_block([{"origin": "pre-existing"}, {"reviewer": "bob"}]) != set()
	_block([{"origin": "pre-existing"}, {"reviewer": "bob", "severity": "suggestion"}]) == set()
}

test_a_lowered_critical_is_no_follow_up if {
	lowered := {"reported_severity": "critical"}
	_block_with([{"origin": "pre-existing"}], lowered, {}) != set()
	_block_with([{"origin": "pre-existing"}], lowered, {"follow_up_criticals": true}) == set()
}

test_added_lines_can_wait_on_request if {
	source := {"origin": "pre-existing", "locations": [given.place({"scope": "added"})]}
	_block_with([source], {}, {"follow_up_added_lines": true}) == set()
}

_block(sources) := _block_with(sources, {}, {})

_block_with(sources, fields, params) := result if {
	defaults := {
		"agreement": 1,
		"follow_up_origins": ["pre-existing"],
		"follow_up_triggers": ["uncommon"],
		"except_impacts": ["security", "data-loss"],
	}
	result := rule.block with input as given.judging(sources, fields, {"gate.important": object.union(defaults, params)})
}

test_says_when_agreement_is_lacking if {
	run := given.judging([{"severity": "important"}], {"title": "A leak"}, {"gate.important": {"agreement": 2}})
	rule.notice == {{"reason": "f does not block, as it takes 2 reviewers to agree: A leak"}} with input as run
}

test_nothing_in_a_new_file_is_pre_existing if {
	source := {"origin": "pre-existing", "locations": [given.place({"line": 0, "scope": "file"})]}
	run := given.judging([source], {}, {"gate.important": {"agreement": 1, "follow_up_origins": ["pre-existing"]}})
	rule.block == set() with input as run
	count(rule.block) == 1 with input as object.union(run, {"change": {"files": [{"path": "a.go", "status": "added"}]}})
}
