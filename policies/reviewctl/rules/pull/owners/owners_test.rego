package reviewctl.rules.pull.owners_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.pull.owners as rule

test_an_owner_approves[approval] if {
	some approval in [{"author": "Ann"}, {"teams": ["@acme/pay"]}]
	_gaps({}, [approval], {}) == set()
}

test_nobody_else_does[approval] if {
	some approval in [
		{},
		{"author": "ann", "head": "older"},
		{"author": "ann", "state": "changes-requested"},
		{"author": "dev", "teams": ["@acme/pay"]},
	]
	_gaps({}, [approval], {}) == {"@acme/pay or @ann must approve, for the finding f in a.go"}
}

test_only_an_owners_decision_is_enough if {
	by_owner := given.decision({"local": true, "by": "ann", "teams": []})
	_gaps({"status": "declined", "decisions": [by_owner]}, [], {}) == set()
	count(_gaps({"status": "declined", "decisions": [object.union(by_owner, {"by": "bob"})]}, [], {})) == 1
}

test_calling_unchanged_code_fixed_needs_an_owner if {
	fixed := {"status": "fixed", "decisions": [given.decision({"local": true, "by": "bob", "status": "fixed"})]}
	count(_gaps(fixed, [], {})) == 1
	_gaps(object.union(fixed, {"history": {"code_changed": true}}), [], {}) == set()
}

test_other_findings_need_nobody[fields] if {
	some fields in [{"severity": "suggestion"}, {"status": "fixed"}, {"locations": [{"path": "b.go"}]}]
	_gaps(fields, [], {}) == set()
}

test_a_moved_file_needs_its_old_owners if {
	moved := {"path": "a.go", "old_path": "pay/a.go", "owners": [], "old_owners": ["@ann"]}
	count(_gaps({}, [], {"files": [moved]})) == 1
}

test_unknown_owners_are_no_approval if count(_gaps({}, [], {"owners_known": false, "files": []})) == 1

_gaps(fields, approvals, change) := given.values(gaps, "reason") if {
	approved := {"author": "bob", "state": "approved", "head": "head", "teams": []}
	file := {"path": "a.go", "old_path": "a.go", "owners": ["@acme/pay", "@ann"], "old_owners": ["@acme/pay", "@ann"]}
	gaps := rule.incomplete with input as given.run({
		"findings": [given.finding([{"locations": [given.place({})]}], fields)],
		"change": object.union({"head": "head", "owners_known": true, "files": [file]}, change),
		"pull": {"approvals": [object.union(approved, a) | some a in approvals]},
		"params": {"pull.owners": {"severity": "important"}},
	})
}
