# METADATA
# description: Which of people's decisions count.
package reviewctl.lib.decisions

import data.reviewctl.lib.levels

# METADATA
# description: The latest decision about a finding that its maker was allowed to make.
latest(f) := allowed[count(allowed) - 1] if {
	allowed := [d | some d in f.decisions; not refusal(d, f)]
}

# METADATA
# description: Why a decision does not count. A local one always does.
refusal(d, f) := why if {
	not d.local
	why := _refusal(d, f, input.params["rounds.decided"])
}

# METADATA
# scope: document
# description: The finding came back worse, or as a leak, on code that changed after the decision.
outgrown(d, f) if {
	d.code_changed
	levels.rank[f.reported_severity] > levels.rank[d.severity]
}

# Another value on the same line is another secret.
outgrown(d, f) if {
	d.code_changed
	f.history.raised
	some s in f.sources
	s.secret
}

# METADATA
# description: The finding was declined or deferred, and that still holds.
set_aside(f) if {
	d := latest(f)
	d.status in {"declined", "deferred"}
	not outgrown(d, f)
}

maintainer(person) if person.permission in {"admin", "write"}

_refusal(d, f, params) := sprintf("that takes %s permission", [concat(" or ", params.permissions)]) if {
	not d.permission in params.permissions
} else := "the author cannot set aside a policy finding" if {
	_by_author(d)
	not params.author_may_decline_policy
	some s in f.sources
	s.kind == "policy"
} else := "the author cannot set aside a finding that was rated critical" if {
	_by_author(d)
	not params.author_may_decline_critical
	_critical(d, f)
} else := sprintf("the author cannot set aside what %s blocks", [concat(" and ", guarded)]) if {
	_by_author(d)
	guarded := {b.rule | some b in d.blocked_by; not _author_may_override(b, params)}
	guarded != set()
}

_critical(d, f) if "critical" in {f.reported_severity, f.history.highest_severity, d.severity}

# A leaked secret, or a level that the config remaps, is critical whatever its tool called it.
_critical(d, _) if "gate.critical" in {blocker.rule | some blocker in d.blocked_by}

_author_may_override(_, params) if {
	params.author_may_decline_blockers
	params.author_may_decline_policy
}

_author_may_override(blocker, params) if {
	params.author_may_decline_blockers
	blocker.origin == "built-in"

	# This rule speaks for a maintainer, whose condition the author cannot lift.
	blocker.rule != "pull.agreed"
}

_by_author(d) if {
	d.status != "open"

	# When either is unknown, it may be the author.
	count({lower(d.by), lower(input.pull.author)} - {""}) < 2
}
