package reviewctl.rules.calibration.lone_critical_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.lone_critical as rule

test_lowers[name] if {
	some name, others in {
		"one voice": [],
		"a second pass": [{"severity": "critical"}],
		"a lower second rating": [{"reviewer": "bob"}],
		"a withdrawn second rating": [{"reviewer": "bob", "severity": "critical", "withdrawn": true}],
	}
	_at_most(others, []) == {{"finding": "f", "severity": "important", "reason": "only ann rated it critical"}}
}

test_holds_with_a_second_critical if _at_most([{"reviewer": "bob", "severity": "critical"}], []) == set()

test_holds_when_confirmed if _at_most([], [given.assessment({})]) == set()

test_is_not_confirmed_by_its_own_reviewer if _at_most([], [given.assessment({"reviewer": "ann"})]) != set()

test_is_not_confirmed_by_a_stale_review if _at_most([], [given.assessment({"status": "stale"})]) != set()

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
