package reviewctl.rules.forge.ledger_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.forge.ledger as rule

_run(kind, by) := given.run({"pull": {"doubts": [{"kind": kind, "detail": "DETAIL", "accepted_by": by}]}})

test_a_lost_ledger_rules_out_merge if {
	rule.incomplete == {{"reason": "earlier rounds cannot be recalled"}} with input as _run("ledger-lost", "")
	given.values(rule.notice, "prominent") == {true} with input as _run("ledger-lost", "")
}

test_an_accepted_loss_is_only_noted if {
	run := _run("ledger-lost", "lead")
	rule.incomplete == set() with input as run
	rule.notice == {{"reason": "the ledger of earlier rounds DETAIL; lead accepted the loss"}} with input as run
}

test_the_author_cannot_accept_a_loss_alone if {
	run := object.union(_run("ledger-lost", "Dev"), {"pull": {"author": "dev"}})
	count(rule.incomplete) == 1 with input as run
	solo := object.union(run, {"params": {"rounds.decided": {"author_may_decline_critical": true}}})
	rule.incomplete == set() with input as solo
}

test_newer_blockers_cannot_be_accepted if {
	run := _run("newer-blockers", "lead")
	count(rule.incomplete) == 1 with input as run
	rule.notice == {{
		"reason": "earlier blockers stay open until eval --pr judges them: DETAIL",
		"prominent": true,
	}} with input as run
}

test_leaves_other_doubts_alone if {
rule.incomplete | rule.notice == set() with input as _run("permissions", "")}
