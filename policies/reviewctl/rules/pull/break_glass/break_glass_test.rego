package reviewctl.rules.pull.break_glass_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.pull.break_glass as rule

test_excuses_everything_in_plain_sight if {
	run := _labelled("Break-Glass", "admin")
	rule.excuse == {{"finding": "f", "reason": "lead set the label Break-Glass"}} with input as run
	given.values(rule.notice, "prominent") == {true} with input as run
}

test_needs_a_maintainer if rule.excuse == set() with input as _labelled("break-glass", "read")

test_needs_the_label if rule.excuse == set() with input as _labelled("bug", "admin")

_labelled(name, permission) := given.run({
	"findings": [given.finding([{}], {})],
	"pull": {"labels": [{"name": name, "by": "lead", "permission": permission}]},
	"params": {"pull.break_glass": {"label": "break-glass", "permissions": ["write", "admin"]}},
})
