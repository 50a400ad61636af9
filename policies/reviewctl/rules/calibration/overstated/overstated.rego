# METADATA
# description: |
#   Lowers a model's finding as another reviewer assessed it, unless a second one raised or confirmed it. Only
#   a complete, current review of normal trust can do so, and only with a quote that is really in the code.
package reviewctl.rules.calibration.overstated

import data.reviewctl.lib.findings

at_most contains {"finding": f.id, "severity": a.severity, "reason": trim_suffix(reason, ": ")} if {
	some f in input.findings
	some a in f.assessments
	a.result == "overstated"
	a.severity != ""
	findings.prevails(a, f)
	reason := sprintf("%s found it overstated: %s", [a.reviewer, a.reason])
}
