package reviewctl.rules.calibration.lone_critical_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.lone_critical as rule

test_lowers[name] if {
	some name, others in {
		"one reviewer": [],
		"a second pass": [{"severity": "critical"}],
		"a lower second rating": [{"reviewer": "bob"}],
		"a withdrawn second rating": [{"reviewer": "bob", "severity": "critical", "withdrawn": true}],
	}
	_at_most(others, []) == {{"finding": "f", "severity": "important", "reason": "only ann rated it critical"}}
}

test_holds_with_a_second_critical if _at_most([{"reviewer": "bob", "severity": "critical"}], []) == set()

test_a_confirmation_is_no_second_rating if _at_most([], [given.assessment({})]) != set()

test_confirmations_count_on_request if {
	_counting_confirmations({}) == set()
	_counting_confirmations({"reviewer": "ann"}) != set()
	_counting_confirmations({"status": "stale"}) != set()
}

test_holds_when_a_person_says_so if {
	rule.at_most == set() with input as _judging([{"kind": "human", "severity": "critical"}], [])
}

_judging(sources, assessments) := given.judging(
	sources,
	{"assessments": assessments},
	{"calibration.lone_critical": {"reviewers": 2}},
)

_at_most(others, assessments) := result if {
	sources := array.concat([{"severity": "critical"}], others)
	result := rule.at_most with input as _judging(sources, assessments)
}

_counting_confirmations(assessment) := result if {
	run := _judging([{"severity": "critical"}], [given.assessment(assessment)])
	params := {"calibration.lone_critical": {"count_confirmations": true}}
	result := rule.at_most with input as object.union(run, {"params": params})
}
