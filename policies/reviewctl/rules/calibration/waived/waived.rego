# METADATA
# description: Applies the config's `waivers`, and reports those that have expired or match nothing.
# custom:
#   example:
#     fires: A waiver names the finding's id and expires next month.
#     does_not_fire: The waiver expired yesterday.
package reviewctl.rules.calibration.waived

import data.reviewctl.lib.paths

settle contains {"finding": f.id, "status": "waived", "reason": reason} if {
	some waiver in input.config.waivers
	not _expired(waiver)
	some f in _covered(waiver)
	reason := sprintf("%s (owner: %s%s)", [waiver.reason, waiver.owner, _until(waiver)])
}

notice contains {"reason": sprintf("%s expired on %s", [_name(waiver), waiver.expires])} if {
	some waiver in input.config.waivers
	_expired(waiver)
}

notice contains {"reason": sprintf("%s is unused: it matches no finding of this change", [_name(waiver)])} if {
	some waiver in input.config.waivers
	not _expired(waiver)
	_covered(waiver) == []
}

_expired(waiver) if {
	waiver.expires != ""
	waiver.expires < input.now
}

_covered(waiver) := [f | some f in input.findings; f.id == lower(waiver.finding)] if {
	waiver.finding != ""
} else := [f |
	some f in input.findings
	f.rule == waiver.rule

	# What a model adds to a linter's result is not the linter's to waive.
	every s in f.sources {
		s.rule == waiver.rule
	}
	_within(waiver.path, f)
]

_within("", _)

_within(pattern, f) if {
	f.locations != []
	every place in f.locations {
		paths.matches([pattern], place.path)
	}
}

_until(waiver) := "" if {
	waiver.expires == ""
} else := sprintf(", until %s", [waiver.expires])

_name(waiver) := sprintf("the waiver for %s (owner: %s)", [
	concat(" in ", [part | some part in [waiver.finding, waiver.rule, waiver.path]; part != ""]),
	waiver.owner,
])
