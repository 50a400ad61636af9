# METADATA
# description: |
#   Lowers a model's critical finding to important when another reviewer assessed it as overstated, unless a
#   second one confirmed it or rates it as seriously. Only a complete, current review of normal trust can do so,
#   and only with a quote that is really in the code.
# custom:
#   example:
#     fires: An examiner quotes the code to show that one model's critical finding is overstated.
#     does_not_fire: The examiner's quote is not in the code.
#   parameters:
#     severity:
#       default: important
#       description: The lowest severity to which it lowers a finding.
package reviewctl.rules.calibration.overstated

import data.reviewctl.lib.findings
import data.reviewctl.lib.levels

at_most contains {"finding": f.id, "severity": severity, "reason": trim_suffix(reason, ": ")} if {
	some f in input.findings
	some a in f.assessments
	a.result == "overstated"
	a.severity != ""
	findings.prevails(a, f)
	severity := levels.highest({a.severity, input.params["calibration.overstated"].severity})
	reason := sprintf("%s found it overstated: %s", [a.reviewer, a.reason])
}
