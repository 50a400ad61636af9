# METADATA
# description: |
#   Applies each reviewer's `levels` and `rules` from the config, which remap the words of a tool, a bot or a
#   model. It never makes a model's finding more severe if that finding is invented, or if an examiner has answered it.
# custom:
#   example:
#     fires: A linter with `levels` that raise warnings reports a warning.
#     does_not_fire: The config says nothing of that reviewer.
package reviewctl.rules.calibration.tools

import data.reviewctl.lib.findings
import data.reviewctl.lib.levels
import data.reviewctl.lib.ratings

at_most contains change if {
	some [i, change] in _remapped
	levels.rank[change.severity] < levels.rank[input.findings[i].severity]
}

at_least contains change if {
	some [i, change] in _remapped
	levels.rank[change.severity] > levels.rank[input.findings[i].severity]
	not findings.discredited(input.findings[i])
}

_remapped contains [i, {"finding": f.id, "severity": severity, "reason": reason}] if {
	some i, f in input.findings
	some source in f.sources
	wanted := ratings.configured(source)
	severity := levels.highest({ratings.severity(s) | some s in f.sources})
	what := trim_space(concat(" ", [source.original_severity, source.rule]))
	reason := sprintf("the config makes %s's %s %s", [source.reviewer, what, wanted])
}
