# METADATA
# description: With one-step or automatic recovery, a finding is at most important, unless its impact is security.
# custom:
#   example:
#     fires: A critical finding says that a restart mends the damage.
#     does_not_fire: The same finding is about security.
#   parameters:
#     recoveries:
#       default: [one-step, automatic]
#       description: The recoveries that count as easy.
#     except_impacts:
#       default: [security]
#       description: The impacts that easy recovery does not soften.
package reviewctl.rules.calibration.recoverable

at_most contains {"finding": f.id, "severity": "important", "reason": sprintf("recovery is %s", [f.recovery])} if {
	params := input.params["calibration.recoverable"]
	some f in input.findings
	f.recovery in params.recoveries
	not f.impact in params.except_impacts
}
