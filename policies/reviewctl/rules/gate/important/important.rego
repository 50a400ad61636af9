# METADATA
# description: |
#   Important findings block. One is a follow-up instead when it is pre-existing, or when its trigger is
#   uncommon and its impact is stated and is neither security nor data loss.
# custom:
#   parameters:
#     agreement:
#       default: 1
#       description: How many reviewers must have raised or confirmed a finding that only models raised.
#     follow_up_origins:
#       default: [pre-existing]
#       description: The origins that make a follow-up.
#     follow_up_triggers:
#       default: [uncommon]
#       description: The triggers that make a follow-up, when the impact is stated.
#     except_impacts:
#       default: [security, data-loss]
#       description: The impacts that block whatever the trigger.
package reviewctl.rules.gate.important

import data.reviewctl.lib.findings

block contains {"finding": f.id, "reason": "important findings block"} if {
	some f in input.findings
	f.severity == "important"
	f.status == "open"
	not _follow_up(f)
	findings.agreed(f, _params.agreement)
}

notice contains {"reason": findings.lacks_agreement(f, needed)} if {
	needed := input.params["gate.important"].agreement
	needed > 1
	some f in input.findings
	f.severity == "important"
}

_params := input.params["gate.important"]

_follow_up(f) if {
	[f.origin, f.trigger] != ["", ""]
	_can_wait(f)

	# A source that would block alone is not softened by the others.
	every s in [s | some s in f.sources; s.severity != "suggestion"; not s.withdrawn] {
		_can_wait(s)
	}
}

_can_wait(stated) if stated.origin in _params.follow_up_origins

_can_wait(stated) if {
	stated.trigger in _params.follow_up_triggers
	stated.impact != ""
	not stated.impact in _params.except_impacts
}
