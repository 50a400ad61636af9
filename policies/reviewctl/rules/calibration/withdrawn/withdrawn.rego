# METADATA
# description: What its own reviewer withdrew is at most a suggestion.
# custom:
#   example:
#     fires: A reviewer raises a point and then marks it as withdrawn.
#     does_not_fire: Another reviewer raises the point and stands by it.
package reviewctl.rules.calibration.withdrawn

import data.reviewctl.lib.findings

at_most contains {"finding": f.id, "severity": findings.cap("suggestion", f.sources), "reason": reason} if {
	some f in input.findings
	f.withdrawn
	reason := sprintf("%s withdrew it", [concat(", ", {s.reviewer | some s in f.sources; s.withdrawn})])
}
