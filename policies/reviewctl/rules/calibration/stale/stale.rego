# METADATA
# description: Drops the findings of a review of another commit than the head.
package reviewctl.rules.calibration.stale

drop contains {"finding": f.id, "reason": "the review is of another commit than the head"} if {
	some f in input.findings
	f.sources[0].stale
}
