package reviewctl.rules.rounds.convergence_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.rounds.convergence as rule

test_folds_a_new_suggestion_on_old_code if _folded(2, {}) == {"f"}

test_waits_for_its_round if _folded(3, {}) == set()

test_shows[fields] if {
	some fields in [{"severity": "important"}, {"history": {"seen_before": false}}, {"history": {"status": "open"}}]
	_folded(2, fields) == set()
}

_folded(from_round, fields) := result if {
	nit := object.union({"severity": "suggestion", "history": {"seen_before": true}}, fields)
	run := given.judging([{}], nit, {"rounds.convergence": {"from_round": from_round}})
	result := given.values(rule.fold, "finding") with input as run
}
