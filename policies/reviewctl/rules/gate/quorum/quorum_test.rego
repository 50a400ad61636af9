package reviewctl.rules.gate.quorum_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.gate.quorum as rule

test_needs_one_review_by_default if {
	_lacks([], {}) == {"no review was given; pass one, or set quorum.min to 0"}
	_lacks([{}], {}) == set()
}

test_needs_every_review_by_default[status] if {
	some status in ["failed", "partial", "stale"]
	lacks := _lacks([{}, {"reviewer": "bob", "status": status}], {})
	lacks == {sprintf("the review by bob does not count (%s)", [status])}
}

test_names_the_cause if {
	lacks := _lacks([{"status": "failed", "problem": "a.json: empty"}], {})
	lacks == {"the review by ann does not count (failed: a.json: empty)"}
}

test_a_minimum_replaces_the_default if {
	_lacks([{}, {"reviewer": "bob", "status": "failed"}], {"all": false, "min": 1}) == set()
	_lacks([], {"all": false, "min": 0}) == set()
}

test_counts_once[second] if {
	some second in [{"problem": "a second pass"}, {"reviewer": "bob", "purpose": "cross-examination"}]
	_lacks([{}, second], {"all": false, "min": 2}) == {"1 of the 2 reviewers that the quorum needs completed"}
}

test_needs_the_required if {
	_lacks([{}], {"required": ["Ann", "bob"]}) == {"the required reviewer bob gave no complete review"}
}

test_a_skipped_reviewer_leaves_the_quorum if {
	skipped := {"reviewer": "bob", "status": "skipped"}
	_lacks([{}, skipped], {"all": false, "min": 2, "required": ["bob"]}) == set()
	_lacks([{}, skipped, {"reviewer": "cy", "status": "failed"}], {"all": false, "min": 2}) != set()
	_lacks([skipped], {}) != set()
}

test_forgets_a_failure_of_an_earlier_run if _lacks([{}, {"status": "failed", "earlier": true}], {}) == set()

_lacks(reviews, quorum) := result if {
	run := given.run({"reviews": [given.review(review) | some review in reviews], "config": {"quorum": quorum}})
	result := given.values(rule.incomplete, "reason") with input as run
}

test_says_when_a_required_reviewer_was_skipped if {
	run := given.run({"reviews": [given.review({"status": "skipped"})], "config": {"quorum": {"required": ["Ann"]}}})
	rule.notice == {{"reason": "the required reviewer Ann was skipped, so it left the quorum"}} with input as run
}

test_a_pull_request_with_no_files_needs_no_review if {
	run := given.run({"reviews": [], "pull": {"known": true}, "change": {"known": true, "files": []}})
	rule.incomplete == set() with input as run
	rule.notice == {{"reason": "the pull request changes no file, so it needs no review"}} with input as run
}

test_any_other_change_needs_one[name] if {
	some name, facts in {
		"no pull request": {"pull": {"known": false}, "change": {"known": true, "files": []}},
		"no change": {"pull": {"known": true}, "change": {"known": false, "files": []}},
		"a file": {"pull": {"known": true}, "change": {"known": true, "files": [{"path": "a.go"}]}},
	}
	run := given.run(object.union(facts, {"reviews": []}))
	count(rule.incomplete) == 1 with input as run
}
