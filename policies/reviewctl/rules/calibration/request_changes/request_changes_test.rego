package reviewctl.rules.calibration.request_changes_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.request_changes as rule

test_raises_the_reason_for_the_request if {
	reason := "ann requests changes, and rates nothing higher"
	_at_least({}, []) == {{"finding": "f", "severity": "important", "reason": reason}}
}

test_leaves_alone[name] if {
	some name, [source, assessments] in {
		"a lower-rated finding": [{"decisive": false}, []],
		"an important one": [{"severity": "important"}, []],
		"low trust": [{"trust": "low"}, []],
		"a stale one": [{"stale": true}, []],
		"an invented one": [{"locations": [given.place({"grounding": "file-missing"})]}, []],
		"a refuted one": [{}, [given.assessment({"result": "refuted"})]],
		"an unlikely one": [{}, [given.assessment({"likelihood": 0})]],
	}
	_at_least(source, assessments) == set()
}

test_a_request_with_no_finding_is_no_pass if {
	_incomplete([_bare]) == {{"reason": "ann requests changes, but names no finding; have it review again"}}
	_incomplete([_bare, {}]) != set()
	_incomplete([object.union(_bare, {"earlier": true}), {"reviewer": "bob"}]) != set()
}

test_passes[name] if {
	some name, reviews in {
		"an approval": [{"verdict": "approve"}],
		"a request with a finding": [object.union(_bare, {"findings": 1})],
		"a request that its reviewer replaced": [object.union(_bare, {"earlier": true}), {}],
	}
	_incomplete(reviews) == set()
}

_bare := {"verdict": "request-changes"}

_at_least(fields, assessments) := result if {
	source := object.union({"severity": "suggestion", "decisive": true}, fields)
	result := rule.at_least with input as given.judging([source], {"assessments": assessments}, {})
}

_incomplete(reviews) := result if {
	result := rule.incomplete with input as given.run({"reviews": [given.review(r) | some r in reviews]})
}
