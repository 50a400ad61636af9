package reviewctl.rules.rounds.decided_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.rounds.decided as rule

test_keeps_the_status[status] if {
	some status in ["declined", "deferred"]
	settled := rule.settle with input as _decided({}, [{"status": status, "round": 1, "reason": "by design"}])
	settled == {{"finding": "f", "status": status, "reason": sprintf("%s by lead in round 1: by design", [status])}}
}

test_reopens_only_when_worse_on_changed_code if {
	_statuses({"severity": "critical"}, [{}]) == {"declined"}
	_statuses({}, [{"code_changed": true}]) == {"declined"}
	_statuses({"severity": "critical"}, [{"code_changed": true}]) == set()
	notices := rule.notice with input as _decided({"severity": "critical"}, [{"code_changed": true}])
	notices == {{"reason": "f was declined as important, and reopens as critical on changed code"}}
}

test_a_leak_reopens_on_changed_code if {
	_statuses({"secret": true}, [{}]) == {"declined"}
	_statuses({"secret": true}, [{"code_changed": true}]) == set()
	some notice in rule.notice with input as _decided({"secret": true}, [{"code_changed": true}])
	contains(notice.reason, "another secret")
}

test_fixed_holds_until_it_is_raised_again if {
	_statuses({}, [{"status": "fixed", "raised_since": false}]) == {"fixed"}
	_statuses({}, [{"status": "fixed"}]) == set()
	count(rule.notice) == 1 with input as _decided({}, [{"status": "fixed"}])
}

test_the_latest_allowed_decision_wins if {
	_statuses({}, [{}, {"status": "open"}]) == set()
	_statuses({}, [{}, {"status": "open", "permission": "read"}]) == {"declined"}
}

test_reopening_overrides_a_drop if {
	given.values(rule.at_least, "severity") == {"suggestion"} with input as _decided({}, [{"status": "open"}])
}

test_refuses[why] if {
	some why, [source, decision] in {
		"that takes write or admin permission": [{}, {"by": "Dev", "permission": "read"}],
		"the author cannot set aside a policy finding": [{"kind": "policy"}, {"by": "Dev"}],
		"the author cannot set aside a finding that was rated critical": [{"severity": "critical"}, {"by": "Dev"}],
	}
	_statuses(source, [decision]) == set()
	notices := rule.notice with input as _decided(source, [decision])
	notices == {{"reason": sprintf("Dev cannot mark f as declined: %s", [why])}}
}

test_the_author_may_decline_the_rest if _statuses({}, [{"by": "dev"}]) == {"declined"}

test_trusts_a_local_decision if {
	_statuses({"severity": "critical"}, [{"by": "dev", "permission": "none", "local": true}]) == {"declined"}
}

_decided(source, decisions) := given.judging([source], {"decisions": [given.decision(d) | some d in decisions]}, {})

_statuses(source, decisions) := result if {
	result := given.values(rule.settle, "status") with input as _decided(source, decisions)
}

test_remembers_that_it_was_rated_critical if {
	fields := {"history": {"highest_severity": "critical"}, "decisions": [given.decision({"by": "dev"})]}
	rule.settle == set() with input as given.judging([{}], fields, {})
}

test_an_unknown_author_may_be_anyone if {
	rule.settle == set() with input as object.union(_decided({"severity": "critical"}, [{}]), {"pull": {"author": ""}})
}

test_the_author_cannot_set_aside_what_an_own_rule_blocks[origin] if {
	some origin in ["repository", "organisation"]
	blocked_by := [{"rule": "gate.important", "origin": "built-in"}, {"rule": "repo.auth", "origin": origin}]
	_statuses({}, [{"blocked_by": blocked_by}]) == {"declined"}
	notices := rule.notice with input as _decided({}, [{"by": "dev", "blocked_by": blocked_by}])
	notices == {{"reason": "dev cannot mark f as declined: the author cannot set aside what repo.auth blocks"}}
}

test_a_parameter_lets_the_author_override_own_rules if {
	decision := {"by": "dev", "blocked_by": [{"rule": "repo.auth", "origin": "repository"}]}
	lenient := {"params": {"rounds.decided": {"author_may_decline_policy": true}}}
	count(rule.settle) == 1 with input as object.union(_decided({}, [decision]), lenient)
}

test_a_parameter_forbids_the_author_every_blocker if {
	decision := {"by": "dev", "blocked_by": [{"rule": "gate.important", "origin": "built-in"}]}
	_statuses({}, [decision]) == {"declined"}
	strict := {"params": {"rounds.decided": {"author_may_decline_blockers": false}}}
	rule.settle == set() with input as object.union(_decided({}, [decision]), strict)
}

test_resolving_is_refused_aloud_only_where_it_matters if {
	decision := {"resolved": true, "permission": "read"}
	count(rule.notice) == 1 with input as _decided({}, [decision])
	rule.notice == set() with input as _decided({"severity": "suggestion"}, [decision])
}

test_an_unknown_resolver_may_be_the_author if {
	notices := rule.notice with input as _decided({"severity": "critical"}, [{"resolved": true, "by": ""}])
	some notice in notices
	startswith(notice.reason, "somebody cannot mark")
}

test_the_author_cannot_set_aside_a_lifted_critical_or_a_condition[blocker] if {
	some blocker in ["gate.critical", "pull.agreed"]
	blocked_by := [{"rule": blocker, "origin": "built-in"}]
	_statuses({}, [{"blocked_by": blocked_by}]) == {"declined"}
	_statuses({}, [{"by": "dev", "blocked_by": blocked_by}]) == set()
}
