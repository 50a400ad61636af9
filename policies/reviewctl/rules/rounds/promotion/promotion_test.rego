package reviewctl.rules.rounds.promotion_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.rounds.promotion as rule

test_promotes_after_enough_rounds if {
	_at_least({}) == {{"finding": "f", "severity": "important", "reason": "raised in 3 rounds without an answer"}}
}

test_leaves_alone[name] if {
	some name, fields in {
		"a younger one": {"history": {"times_raised": 2}},
		"an answered one": {"history": {"status": "declined"}},
		"a withdrawn one": {"withdrawn": true},
		"a refuted one": {"assessments": [given.assessment({"result": "refuted"})]},
	}
	_at_least(fields) == set()
}

_at_least(fields) := result if {
	old := object.union({"history": {"status": "open", "times_raised": 3}}, fields)
	result := rule.at_least with input as given.judging([{}], old, {"rounds.promotion": {"rounds": 3}})
}
