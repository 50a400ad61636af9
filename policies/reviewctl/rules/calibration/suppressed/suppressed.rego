# METADATA
# description: Drops a result that its own tool marks as suppressed, or as no problem.
package reviewctl.rules.calibration.suppressed

drop contains {"finding": f.id, "reason": sprintf("%s suppressed it: %s", [first.reviewer, first.suppressed])} if {
	some f in input.findings
	first := f.sources[0]
	first.suppressed != ""
	every s in f.sources {
		s.suppressed != ""
	}
}
