package reviewctl.rules.gate.policy_change_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.gate.policy_change as rule

test_blocks_a_policy_that_would_not_load if {
	run := given.run({
		"change": {"policy_error": "a.rego:1: bad"},
		"findings": [given.finding([{"rule": "gate.policy_change"}], {}), given.finding([{}], {"id": "other"})],
	})
	given.values(rule.block, "finding") == {"f"} with input as run
	some finding in rule.raise with input as run
	endswith(finding.body, "\n\n    a.rego:1: bad")
}

test_only_mentions_a_sound_edit if {
	run := given.run({"change": {"edits_policy": true}})
	count(rule.notice) == 1 with input as run
	rule.raise == set() with input as run
}

test_is_quiet_otherwise if rule.notice == set() with input as given.run({})

test_a_failing_base_is_said_prominently if {
	given.values(rule.notice, "prominent") == {true} with input as _repairing({})
}

test_another_maintainer_approves_a_repair if {
	rule.incomplete == set() with input as _repairing({})
}

test_no_other_approval_counts[name] if {
	some name, approval in {
		"the author's": {"author": "Dev"},
		"a reader's": {"permission": "read"},
		"of an older commit": {"head": "old"},
		"a request for changes": {"state": "changes-requested"},
	}
	count(rule.incomplete) == 1 with input as _repairing(approval)
}

_repairing(approval) := given.run({
	"change": {"base_policy_error": "x.rego:3: the rule failed"},
	"pull": {"approvals": [object.union(
		{"author": "lead", "permission": "write", "state": "approved", "head": "abc"},
		approval,
	)]},
})
