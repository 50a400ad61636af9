package reviewctl.rules.forge.command_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.forge.command as rule

test_repeats_only_ignored_commands if {
	doubts := [{"kind": "ignored-command", "detail": "it needs an id"}, {"kind": "permissions", "detail": "403"}]
	rule.notice == {{"reason": "it needs an id"}} with input as given.run({"pull": {"doubts": doubts}})
}
