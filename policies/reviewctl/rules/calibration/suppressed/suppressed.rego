# METADATA
# description: Drops a result that its own tool marks as suppressed, or as no problem.
# custom:
#   example:
#     fires: A SARIF result carries an accepted suppression.
#     does_not_fire: A SARIF result carries none.
package reviewctl.rules.calibration.suppressed

drop contains {"finding": f.id, "reason": sprintf("%s suppressed it: %s", [first.reviewer, first.suppressed])} if {
	some f in input.findings
	first := f.sources[0]
	first.suppressed != ""
	every s in f.sources {
		s.suppressed != ""
	}
}
