# METADATA
# description: Makes a suggestion important once it has been raised in several rounds without an answer.
# custom:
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

	# A floor overrides a drop, so what another rule would drop is left alone.
	not f.withdrawn
	not f.sources[0].stale
	not findings.invented(f)
	not _refuted(f)
	reason := sprintf("raised in %d rounds without an answer", [f.history.times_raised])
}

_refuted(f) if {
	some a in f.assessments
	a.result == "refuted"
	findings.prevails(a, f)
}
