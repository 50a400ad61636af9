# METADATA
# description: |
#   Rules out `merge` when earlier blockers may be missing from the judgement: the pull request's ledger is lost
#   and nobody has accepted that, or it holds blockers that the report was judged without.
# custom:
#   example:
#     fires: Someone deletes the summary comment of a blocked pull request.
#     does_not_fire: The pull request is judged for the first time.
package reviewctl.rules.forge.ledger

incomplete contains {"reason": "earlier rounds cannot be recalled"} if _unaccepted != set()

incomplete contains {"reason": "the pull request has blockers that this report was judged without"} if _newer != set()

notice contains {"reason": reason, "prominent": true} if {
	some cause in _unaccepted
	reason := concat("; ", [
		sprintf("the ledger of earlier rounds %s, so their blockers may be forgotten", [cause]),
		"someone with write access accepts that by commenting: /reviewctl forget",
	])
}

notice contains {"reason": reason} if {
	some doubt in input.pull.doubts
	doubt.kind == "ledger-lost"
	doubt.accepted_by != ""
	reason := sprintf("the ledger of earlier rounds %s; %s accepted the loss", [doubt.detail, doubt.accepted_by])
}

notice contains {"reason": reason, "prominent": true} if {
	some blockers in _newer
	reason := sprintf("earlier blockers stay open until eval --pr judges them: %s", [blockers])
}

_unaccepted contains doubt.detail if {
	some doubt in input.pull.doubts
	doubt.kind == "ledger-lost"
	doubt.accepted_by == ""
}

_newer contains doubt.detail if {
	some doubt in input.pull.doubts
	doubt.kind == "newer-blockers"
}
