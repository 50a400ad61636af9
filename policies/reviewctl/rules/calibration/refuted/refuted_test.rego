package reviewctl.rules.calibration.refuted_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.refuted as rule

test_drops_what_another_reviewer_refuted if {
	_drop([{}], [{"result": "refuted"}]) == {{"finding": "f", "reason": "bob refuted it: checked"}}
}

test_ignores_an_unsound_refutation[flaw] if {
	some flaw in [{"grounded": false}, {"trust": "low"}, {"status": "partial"}, {"status": "stale"}, {"reviewer": "ann"}]
	_drop([{}], [object.union({"result": "refuted"}, flaw)]) == set()
}

test_keeps_what_a_second_reviewer_raised if {
	_drop([{}, {"reviewer": "cy"}], [{"result": "refuted"}]) == set()
}

test_keeps_what_a_second_reviewer_confirmed if {
	_drop([{}], [{"result": "refuted"}, {"reviewer": "cy"}]) == set()
}

test_keeps_what_no_model_raised[kind] if {
	some kind in ["human", "tool", "policy"]
	_drop([{"kind": kind}], [{"result": "refuted"}]) == set()
}

_drop(sources, assessments) := result if {
	fields := {"assessments": [given.assessment(a) | some a in assessments]}
	result := rule.drop with input as given.judging(sources, fields, {})
}

test_a_suggestion_is_no_second_opinion_beside_a_serious_rating if {
	refuted := {"assessments": [given.assessment({"result": "refuted"})]}
	nit := {"reviewer": "cy", "severity": "suggestion"}
	count(rule.drop) == 1 with input as given.judging([{}, nit], refuted, {})
	rule.drop == set() with input as given.judging([{"severity": "suggestion"}, nit], refuted, {})
	params := {"calibration.refuted": {"count_suggestions": true}}
	rule.drop == set() with input as given.judging([{}, nit], refuted, params)
}
