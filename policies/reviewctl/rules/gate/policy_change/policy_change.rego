# METADATA
# description: |
#   Says when a change edits the policy, and blocks one whose own policy would not load, or fails on that very
#   change, as that would lock out every later change. When the base's policy fails, a change that touches only
#   .reviewctl is judged without the repository's rules, and is incomplete until another maintainer approves it.
# custom:
#   example:
#     fires: The change adds a rule that misspells a field of the input.
#     does_not_fire: The change leaves `.reviewctl` alone.
package reviewctl.rules.gate.policy_change

import data.reviewctl.lib.decisions

raise contains finding if {
	input.change.policy_error != ""
	finding := {
		"title": "The policy in this change does not load or run",
		"body": sprintf(
			"Once merged, it would fail every later change. `reviewctl eval --policy .reviewctl` shows why.\n\n%s",
			[regex.replace(substring(input.change.policy_error, 0, 8000), `(?m)^`, "    ")],
		),
		"severity": "important",
		"category": "policy",
	}
}

block contains {"finding": f.id, "reason": "the change's own policy must load and run"} if {
	input.change.policy_error != ""
	some f in input.findings
	some s in f.sources
	s.rule == "gate.policy_change"
}

notice contains {"reason": "this change edits the policy in .reviewctl, which takes effect once it is merged"} if {
	input.change.edits_policy
}

notice contains {"reason": reason, "prominent": true} if {
	input.change.base_policy_error != ""
	reason := sprintf(
		"the base's policy fails, so the repository's rules did not judge this change: %s",
		[substring(input.change.base_policy_error, 0, 500)],
	)
}

incomplete contains {"reason": "the base's policy fails, so a maintainer other than the author must approve"} if {
	input.change.base_policy_error != ""
	not _approved
}

_approved if {
	input.pull.author != ""
	some approval in input.pull.approvals
	approval.state == "approved"
	approval.head == input.change.head
	decisions.maintainer(approval)
	lower(approval.author) != lower(input.pull.author)
}
