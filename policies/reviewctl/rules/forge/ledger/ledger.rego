# METADATA
# description: |
#   Rules out `merge` when earlier blockers may be missing from the judgement: the pull request's ledger is lost
#   and nobody has accepted that, or it holds blockers that the report was judged without. The author may accept a loss
#   only where `rounds.decided` lets authors decline critical findings.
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
		"someone with write access, other than the author, accepts that by commenting: /reviewctl forget",
	])
}

notice contains {"reason": reason} if {
	some doubt in input.pull.doubts
	doubt.kind == "ledger-lost"
	_accepted(doubt)
	reason := sprintf("the ledger of earlier rounds %s; %s accepted the loss", [doubt.detail, doubt.accepted_by])
}

notice contains {"reason": reason, "prominent": true} if {
	some blockers in _newer
	reason := sprintf("earlier blockers stay open until eval --pr judges them: %s", [blockers])
}

_unaccepted contains doubt.detail if {
	some doubt in input.pull.doubts
	doubt.kind == "ledger-lost"
	not _accepted(doubt)
}

# Otherwise an author could clear every blocker alone, by deleting the summary.
_accepted(doubt) if not lower(doubt.accepted_by) in {"", lower(input.pull.author)}

_accepted(doubt) if {
	doubt.accepted_by != ""
	input.params["rounds.decided"].author_may_decline_critical
}

_newer contains doubt.detail if {
	some doubt in input.pull.doubts
	doubt.kind == "newer-blockers"
}
