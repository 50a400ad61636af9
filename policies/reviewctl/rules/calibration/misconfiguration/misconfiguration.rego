# METADATA
# description: |
#   A finding that only a misconfiguration triggers is at most a suggestion, unless its impact is security or
#   data loss.
# custom:
#   example:
#     fires: A crash needs a timeout that is set to zero by mistake.
#     does_not_fire: The same mistake loses data.
#   parameters:
#     except_impacts:
#       default: [security, data-loss]
#       description: The impacts that stay serious even then.
package reviewctl.rules.calibration.misconfiguration

import data.reviewctl.lib.findings

at_most contains {"finding": f.id, "severity": severity, "reason": "only a misconfiguration triggers it"} if {
	some f in input.findings
	f.trigger == "misconfiguration"
	not f.impact in input.params["calibration.misconfiguration"].except_impacts
	severity := findings.cap("suggestion", [s | some s in f.sources; s.trigger != "misconfiguration"])
}
