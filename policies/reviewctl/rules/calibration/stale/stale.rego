# METADATA
# description: Drops the findings of a review of another commit than the head.
# custom:
#   example:
#     fires: A review names the commit before the head.
#     does_not_fire: A review names no commit.
package reviewctl.rules.calibration.stale

drop contains {"finding": f.id, "reason": "the review is of another commit than the head"} if {
	some f in input.findings
	f.sources[0].stale
}
