# METADATA
# description: |
#   Applies people's decisions. A declined or deferred finding keeps that status until it returns at a higher
#   severity, or as a leaked secret, on code that has changed. One marked fixed reopens when it is raised again. A
#   local `resolve` is always trusted. Resolving a hosted bot's thread declines its finding.
# custom:
#   example:
#     fires: A maintainer declines a finding, and a model raises it again in other words.
#     does_not_fire: The author declines a finding that was rated critical.
#   parameters:
#     permissions:
#       default: [write, admin]
#       description: Who may decide in a comment.
#     author_may_decline_critical:
#       default: false
#       description: Whether the author may decline or defer a finding that is critical, or was rated so.
#     author_may_decline_policy:
#       default: false
#       description: Whether the author may decline or defer a policy finding, or what your rules or a thread block.
#     author_may_decline_blockers:
#       default: true
#       description: Whether the author may decline or defer any other finding that would block.
package reviewctl.rules.rounds.decided

import data.reviewctl.lib.decisions

settle contains {"finding": f.id, "status": d.status, "reason": _account(d)} if {
	some f in _decided
	decisions.set_aside(f)
	d := decisions.latest(f)
}

settle contains {"finding": f.id, "status": "fixed", "reason": _account(d)} if {
	some f in _decided
	d := decisions.latest(f)
	d.status == "fixed"
	not d.raised_since
}

# The lowest floor changes no severity, but it overrides a drop.
at_least contains {"finding": f.id, "severity": "suggestion", "reason": _account(d)} if {
	some f in _decided
	d := decisions.latest(f)
	d.status == "open"
}

notice contains {"reason": sprintf("%s cannot mark %s as %s: %s", [_who(d), f.id, d.status, why])} if {
	some f in _decided
	some d in f.decisions
	not _tidied_away(d, f)
	why := decisions.refusal(d, f)
}

notice contains {"reason": reason} if {
	some f in _decided
	d := decisions.latest(f)
	d.status in {"declined", "deferred"}
	decisions.outgrown(d, f)
	reason := sprintf("%s was %s %s", [f.id, d.status, _why_reopened(d, f)])
}

notice contains {"reason": sprintf("%s was marked fixed, but is raised again", [f.id])} if {
	some f in _decided
	f.status == "open"
	f.history.raised
	decisions.latest(f).status == "fixed"
}

# Resolving a thread that blocks nothing is no attempt to decide.
_tidied_away(d, f) if {
	d.resolved
	true in {f.status != "open", f.severity == "suggestion"}
}

_why_reopened(d, f) := sprintf("as %s, and reopens as %s on changed code", [d.severity, f.reported_severity]) if {
	d.severity != f.reported_severity
} else := "for other text, and reopens, since that may now be another secret"

_who(d) := "somebody" if {
	d.by == ""
} else := d.by

_decided := [f | some f in input.findings; f.decisions != []]

_account(d) := concat("", [
	_verbs[d.status],
	_part(" by %s", d.by),
	_part(" in round %d", d.round),
	_part(": %s", d.reason),
])

_verbs := {"declined": "declined", "deferred": "deferred", "fixed": "marked fixed", "open": "reopened"}

_part(format, value) := "" if {
	value in {"", 0}
} else := sprintf(format, [value])
