# METADATA
# description: Critical findings block.
# custom:
#   example:
#     fires: Two models rate a finding critical.
#     does_not_fire: A maintainer has declined that finding.
#   parameters:
#     agreement:
#       default: 1
#       description: How many reviewers must have raised or confirmed a finding that only models raised.
package reviewctl.rules.gate.critical

import data.reviewctl.lib.findings

block contains {"finding": f.id, "reason": "critical findings block"} if {
	some f in input.findings
	f.severity == "critical"
	f.status == "open"
	findings.agreed(f, input.params["gate.critical"].agreement)
}

notice contains {"reason": findings.lacks_agreement(f, needed)} if {
	needed := input.params["gate.critical"].agreement
	needed > 1
	some f in input.findings
	f.severity == "critical"
}
