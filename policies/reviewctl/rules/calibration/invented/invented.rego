# METADATA
# description: |
#   Drops a model's finding whose cited code cannot exist: a line or quote in a missing file, or a line past
#   the end with its quote nowhere. A paraphrased quote, no location, or a file that ought to exist is no reason,
#   nor is a wrong line when two reviewers raise the finding in a file that exists.
# custom:
#   example:
#     fires: A model cites line 40 of a file that does not exist.
#     does_not_fire: A model cites a real line and paraphrases it.
package reviewctl.rules.calibration.invented

import data.reviewctl.lib.findings

drop contains {"finding": f.id, "reason": _reason(f)} if {
	some f in input.findings
	f.grounding in {"file-missing", "line-missing"}
	findings.invented(f)
}

_reason(f) := sprintf("it cites code in %s, which does not exist", [f.path]) if {
	f.grounding == "file-missing"
} else := sprintf("it cites line %d of %s, which is past the end of the file", [f.line, f.path])
