package reviewctl.rules.gate.critical_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.gate.critical as rule

test_blocks if _block([_critical], {}, 1) == {{"finding": "f", "reason": "critical findings block"}}

test_blocks_even_what_is_pre_existing if _block([_critical], {"origin": "pre-existing"}, 1) != set()

test_leaves_other_severities_alone if _block([{}], {}, 1) == set()

test_leaves_a_settled_finding_alone if _block([_critical], {"status": "waived"}, 1) == set()

test_can_ask_for_agreement if {
	_block([_critical], {}, 2) == set()
	_block([_critical, {"reviewer": "bob"}], {}, 2) != set()
	_block([_critical], {"history": {"blocked": true}}, 2) != set()
	_block([{"kind": "tool", "severity": "critical"}], {}, 2) != set()
}

_critical := {"severity": "critical"}

_block(sources, fields, agreement) := result if {
	result := rule.block with input as given.judging(sources, fields, {"gate.critical": {"agreement": agreement}})
}

test_says_when_agreement_is_lacking if {
	run := given.judging([{"severity": "critical"}], {"title": "A leak"}, {"gate.critical": {"agreement": 2}})
	rule.notice == {{"reason": "f does not block, as it takes 2 reviewers to agree: A leak"}} with input as run
}
