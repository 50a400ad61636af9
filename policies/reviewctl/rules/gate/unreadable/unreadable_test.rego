package reviewctl.rules.gate.unreadable_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.gate.unreadable as rule

test_rules_out_merge if {
	run := given.run({"reviews": [given.review({"lost_findings": 1, "problem": "bad severity"})]})
	rule.incomplete == {{"reason": "a finding by ann cannot be read: bad severity"}} with input as run
}

test_leaves_other_failures_to_the_quorum if {
	rule.incomplete == set() with input as given.run({"reviews": [given.review({"status": "failed"})]})
}

test_holds_until_its_reviewer_completes if {
	lost := given.review({"lost_findings": 1, "status": "failed", "earlier": true})
	rule.incomplete != set() with input as given.run({"reviews": [lost, given.review({"reviewer": "bob"})]})
	rule.incomplete == set() with input as given.run({"reviews": [lost, given.review({})]})
}
