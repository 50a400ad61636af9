# METADATA
# description: |
#   Drops a model's finding that another reviewer refuted, unless a second one confirmed it or rates it as
#   seriously. Only a complete, current review of normal trust can do so, and only with a quote that is really in
#   the code.
# custom:
#   example:
#     fires: An examiner quotes the check that one model's finding says is missing.
#     does_not_fire: Two reviewers rate that finding important.
#   parameters:
#     count_suggestions:
#       default: false
#       description: Whether a second reviewer's suggestion also keeps a finding from being refuted or overstated.
package reviewctl.rules.calibration.refuted

import data.reviewctl.lib.findings

drop contains {"finding": f.id, "reason": trim_suffix(reason, ": ")} if {
	some f in input.findings
	some a in f.assessments
	a.result == "refuted"
	findings.prevails(a, f)
	reason := sprintf("%s refuted it: %s", [a.reviewer, a.reason])
}
