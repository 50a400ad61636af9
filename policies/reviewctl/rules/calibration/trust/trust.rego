# METADATA
# description: |
#   What only reviewers configured with `trust: low` raised goes down one level, until another reviewer
#   confirms it or it is raised again in a later round without an answer.
# custom:
#   example:
#     fires: Only a reviewer of low trust raises an important finding.
#     does_not_fire: A reviewer of normal trust raises it too.
#   parameters:
#     until_raised:
#       default: 2
#       description: In how many rounds it must be raised for low trust to stop lowering it.
package reviewctl.rules.calibration.trust

import data.reviewctl.lib.findings
import data.reviewctl.lib.levels

at_most contains {"finding": f.id, "severity": levels.below[f.severity], "reason": reason} if {
	some f in input.findings
	f.sources[0].trust == "low"
	every s in f.sources {
		s.trust == "low"
	}
	not _confirmed(f)
	not _unanswered(f)
	reason := sprintf("only %s raised it, with low trust", [findings.raisers(f)])
}

_confirmed(f) if {
	some a in f.assessments
	a.trust == "normal"
	a.reviewer in findings.confirmers(f)
}

_unanswered(f) if {
	f.history.status == "open"
	f.history.times_raised >= input.params["calibration.trust"].until_raised
}
