# METADATA
# description: What its own reviewer withdrew is at most a suggestion.
package reviewctl.rules.calibration.withdrawn

import data.reviewctl.lib.findings

at_most contains {"finding": f.id, "severity": findings.cap("suggestion", f.sources), "reason": reason} if {
	some f in input.findings
	f.withdrawn
	reason := sprintf("%s withdrew it", [concat(", ", {s.reviewer | some s in f.sources; s.withdrawn})])
}
