# METADATA
# description: |
#   Says when a change edits the policy, and blocks one whose own policy would not load, as that would lock
#   out every later change.
package reviewctl.rules.gate.policy_change

raise contains finding if {
	input.change.policy_error != ""
	finding := {
		"title": "The policy in this change does not load",
		"body": sprintf(
			"Once merged, it would fail every later change. `reviewctl policy check` shows the same faults.\n\n%s",
			[regex.replace(substring(input.change.policy_error, 0, 8000), `(?m)^`, "    ")],
		),
		"severity": "important",
		"category": "policy",
	}
}

block contains {"finding": f.id, "reason": "the change's own policy must load"} if {
	input.change.policy_error != ""
	some f in input.findings
	some s in f.sources
	s.rule == "gate.policy_change"
}

notice contains {"reason": "this change edits the policy in .reviewctl, which takes effect once it is merged"} if {
	input.change.edits_policy
}
