package reviewctl.rules.forge.permissions_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.forge.permissions as rule

_run(kind, fields) := given.run({"pull": {
	"doubts": [{"kind": kind, "detail": "403", "accepted_by": ""}],
	"threads": [given.thread(object.union({"permission": "none"}, fields))],
}})

test_an_open_thread_rules_out_merge if {
	count(rule.incomplete) == 1 with input as _run("permissions", {})
}

test_other_threads_leave_only_the_notice if {
	reason := "the token may not read permissions, so nobody counts as a writer: 403"
	every fields in [{"resolved": true}, {"author": "DEV"}, {"author": ""}, {"permission": "read"}] {
		rule.incomplete == set() with input as _run("permissions", fields)
		rule.notice == {{"reason": reason}} with input as _run("permissions", fields)
	}
}

test_needs_a_refusal if {
rule.incomplete | rule.notice == set() with input as _run("ledger-lost", {})}
