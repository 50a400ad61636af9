package reviewctl.rules.rounds.fixed_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.rounds.fixed as rule

test_stays_open_while_its_code_is_unchanged if _why({}, {"history": {"file_changed": true}}, [{}]) == set()

test_is_fixed_by_changed_code_and_silence if {
	_why({}, _changed, [{}]) == {"its code changed, and a complete round did not raise it"}
}

test_silence_is_not_enough[name] if {
	some name, reviews in {
		"with no review": [],
		"when a reviewer failed": [{}, {"reviewer": "bob", "status": "failed"}],
		"when the cross-examination failed": [{}, {"purpose": "cross-examination", "status": "failed"}],
		"from a linter": [{"kind": "tool"}],
	}
	_why({}, _changed, reviews) == set()
}

test_stays_open[name] if {
	some name, fields in {
		"when raised again": {"history": {"raised": true}},
		"when confirmed": {"assessments": [given.assessment({})]},
		"when reopened in this round": {"decisions": [given.decision({"status": "open", "round": 2})]},
		"when declined": {"decisions": [given.decision({})]},
	}
	_why({}, object.union(_changed, fields), [{}]) == set()
}

test_is_fixed_by_a_sound_assessment if {
	_why({}, {"assessments": [given.assessment({"result": "fixed"})]}, []) == {"bob assessed it as fixed: checked"}
	_why({}, {"assessments": [given.assessment({"result": "fixed", "grounded": false})]}, []) == set()
}

test_stays_fixed_until_reopened if {
	fixed := {"history": {"status": "fixed"}}
	_why({}, fixed, []) == {"it was fixed in an earlier round"}
	_why({}, object.union(fixed, {"decisions": [given.decision({"status": "open"})]}), []) == set()
}

test_a_silent_rule_is_enough if _why({"kind": "policy"}, {}, []) == {"the rule no longer raises it"}

test_a_tool_must_have_run_again if {
	edited := {"history": {"file_changed": true}}
	_why({"kind": "tool"}, edited, [{"kind": "tool"}]) == {"its file changed, and the tool no longer reports it"}
	_why({"kind": "tool"}, _changed, [{"reviewer": "bob"}]) == set()
}

test_a_tool_need_not_run_once_its_files_have_left_the_change if {
	reviews := [{"kind": "tool", "status": "skipped"}, {"reviewer": "bob"}]
	gone := object.union(_changed, {"locations": [given.place({})]})
	_why({"kind": "tool"}, gone, reviews) == {"its file changed, and the tool no longer reports it"}
	_why({"kind": "tool"}, object.union(gone, {"history": {"code_changed": false}}), reviews) == set()
	_why({"kind": "tool"}, object.union(gone, {"category": "test-failure"}), reviews) == set()
}

test_silence_about_an_unread_file_is_not_enough if {
	f := given.finding([{"locations": [given.place({})]}], {"history": {"raised": false, "code_changed": true}})
	run := given.run({"findings": [f], "params": {"rounds.fixed": {"by_silence": true}}})
	rule.settle != set() with input as run
	rule.settle == set() with input as object.union(run, {"change": {"uncovered": ["a.go"]}})
}

test_silence_about_a_file_that_is_too_large_is_not_enough if {
	every kind in ["model", "policy"] {
		history := {"raised": false, "code_changed": true}
		f := given.finding([{"kind": kind, "locations": [given.place({})]}], {"history": history})
		run := given.run({"findings": [f], "params": {"rounds.fixed": {"by_silence": true}}})
		file := {"path": "a.go", "status": "modified", "too_large": true}
		gone := object.union(file, {"status": "deleted"})
		rule.settle == set() with input as object.union(run, {"change": {"files": [file]}})
		rule.settle != set() with input as object.union(run, {"change": {"files": [gone]}})
	}
}

_changed := {"history": {"code_changed": true, "file_changed": true}}

_why(source, fields, reviews) := result if {
	result := given.values(rule.settle, "reason") with input as given.run({
		"findings": [given.finding([source], object.union({"history": {"raised": false, "status": "open"}}, fields))],
		"reviews": [given.review(review) | some review in reviews],
		"params": {"rounds.fixed": {"by_silence": true}},
	})
}

test_a_bot_may_mark_its_finding_as_addressed if {
	_why({"bot": true, "addressed": true}, {}, []) == {"ann marked it as addressed"}
	_why({"bot": true, "addressed": true}, {"decisions": [given.decision({"status": "open"})]}, []) == set()
}

test_a_bot_does_not_speak_for_another_reviewer if {
	f := given.finding([{"bot": true, "addressed": true}, {"reviewer": "bob"}], {"history": {"raised": false}})
	rule.settle == set() with input as given.run({"findings": [f]})
}

test_changed_code_fixes_a_bots_finding_even_if_its_thread_was_resolved if {
	resolved := object.union(_changed, {"decisions": [given.decision({"resolved": true})]})
	_why({"bot": true}, resolved, []) == {"its code changed after ann commented"}
	_why({"bot": true}, {}, [{}]) == set()
}
