# METADATA
# description: |
#   Important findings block. One is a follow-up instead when it is pre-existing and the change did not add the
#   cited lines, unless a reviewer rated it critical.
# custom:
#   example:
#     fires: A model rates a bug in the added lines important.
#     does_not_fire: The bug is in old lines, and the model says that it is pre-existing.
#   parameters:
#     agreement:
#       default: 1
#       description: How many reviewers must have raised or confirmed a finding that only models raised.
#     follow_up_origins:
#       default: [pre-existing]
#       description: The origins that make a follow-up.
#     follow_up_triggers:
#       default: []
#       description: The triggers that make a follow-up, when the impact is stated.
#     follow_up_added_lines:
#       default: false
#       description: Whether an origin makes a follow-up even when the change added the cited lines.
#     follow_up_criticals:
#       default: false
#       description: Whether a finding that was rated critical, and lowered to important, can be a follow-up.
#     except_impacts:
#       default: [security, data-loss]
#       description: The impacts that block whatever the trigger.
package reviewctl.rules.gate.important

import data.reviewctl.lib.findings
import data.reviewctl.lib.ratings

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
	_may_wait(f)
	_can_wait(f, f)

	# A source that would block alone is not softened by the others.
	every s in ratings.serious(f) {
		_can_wait(s, f)
	}
}

_may_wait(f) if f.reported_severity != "critical"

_may_wait(_) if _params.follow_up_criticals

_can_wait(stated, f) if {
	stated.origin in _params.follow_up_origins
	not _added_by_the_change(f)
}

_can_wait(stated, _) if {
	stated.trigger in _params.follow_up_triggers
	stated.impact != ""
	not stated.impact in _params.except_impacts
}

_added_by_the_change(f) if {
	not _params.follow_up_added_lines
	some place in f.locations
	_added(place)
}

_added(place) if place.scope == "added"

# Whatever is wrong with a new file is new, with or without a line.
_added(place) if place.path in _new_files

_new_files contains file.path if {
	some file in input.change.files
	file.status == "added"
}
