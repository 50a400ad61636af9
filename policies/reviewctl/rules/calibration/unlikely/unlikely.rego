# METADATA
# description: |
#   A finding that only one model rates important or critical is at most a suggestion when every examiner puts
#   its likelihood below the threshold. The examination must be complete, current and of normal trust.
# custom:
#   example:
#     fires: The examiner gives one model's finding a likelihood of 0.05.
#     does_not_fire: The examiner says that the finding is about security.
#   parameters:
#     threshold:
#       default: 0.1
#       description: The likelihood, from 0 to 1, that a finding needs to keep its severity. The preset sets it.
#     except_impacts:
#       default: [security, data-loss]
#       description: The impacts that keep a finding's severity when a source or an examiner states one.
package reviewctl.rules.calibration.unlikely

import data.reviewctl.lib.findings

at_most contains {"finding": f.id, "severity": "suggestion", "reason": trim_suffix(reason, ": ")} if {
	some f in input.findings
	some a in f.assessments
	findings.unlikely(a, f)
	reason := sprintf("%s put its likelihood at %v, below %v: %s", [
		a.reviewer, a.likelihood,
		input.params["calibration.unlikely"].threshold, a.reason,
	])
}
