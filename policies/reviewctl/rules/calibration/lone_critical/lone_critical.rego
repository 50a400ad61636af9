# METADATA
# description: A model's critical is at most important until a second reviewer rates it critical.
# custom:
#   example:
#     fires: One model rates a finding critical, and another rates it important.
#     does_not_fire: Two reviewers rate it critical.
#   parameters:
#     reviewers:
#       default: 2
#       description: How many reviewers a critical needs.
#     count_confirmations:
#       default: false
#       description: Whether an examiner who confirms the finding counts as one of them.
package reviewctl.rules.calibration.lone_critical

import data.reviewctl.lib.findings

at_most contains {"finding": f.id, "severity": "important", "reason": reason} if {
	some f in input.findings
	f.severity == "critical"
	raters := [s | some s in f.sources; s.severity == "critical"; not s.withdrawn]
	{s.kind | some s in raters} == {"model"}
	names := {s.reviewer | some s in raters} | _confirmers(f)
	count(names) < input.params["calibration.lone_critical"].reviewers
	reason := sprintf("only %s rated it critical", [concat(", ", names)])
}

_confirmers(f) := findings.confirmers(f) if {
	input.params["calibration.lone_critical"].count_confirmations
} else := set()
