# METADATA
# description: Makes a suggestion important once it has been raised in several rounds without an answer.
# custom:
#   example:
#     fires: A suggestion is raised in three rounds, and nobody answers.
#     does_not_fire: A maintainer has declined it.
#   enabled: false
#   parameters:
#     rounds:
#       default: 3
#       description: In how many rounds it must be raised.
package reviewctl.rules.rounds.promotion

import data.reviewctl.lib.findings

at_least contains {"finding": f.id, "severity": "important", "reason": reason} if {
	some f in input.findings
	f.history.status == "open"
	f.history.times_raised >= input.params["rounds.promotion"].rounds
	not findings.discredited(f)
	reason := sprintf("raised in %d rounds without an answer", [f.history.times_raised])
}
