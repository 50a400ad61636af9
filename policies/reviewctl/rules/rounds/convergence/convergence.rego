# METADATA
# description: In later rounds, folds away new suggestions on code that the previous round already saw.
# custom:
#   example:
#     fires: Round 3 brings a new suggestion about code from round 1.
#     does_not_fire: The suggestion is about code that round 3 adds.
#   parameters:
#     from_round:
#       default: 3
#       description: The first round in which suggestions are folded.
package reviewctl.rules.rounds.convergence

fold contains {"finding": f.id, "reason": "a new suggestion on code that the previous round already saw"} if {
	input.round >= input.params["rounds.convergence"].from_round
	some f in input.findings
	f.severity == "suggestion"
	f.history.status == ""
	f.history.seen_before
}
