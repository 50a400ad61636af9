# METADATA
# description: |
#   A secret that a scanner found is critical, whatever level the scanner gave it. The reviewer's `levels` and
#   `rules` in the config come first.
# custom:
#   example:
#     fires: Gitleaks reports a key as a warning.
#     does_not_fire: A linter reports an unused variable.
#   parameters:
#     severity:
#       default: critical
#       description: The severity of a leak.
package reviewctl.rules.calibration.secrets

import data.reviewctl.lib.levels
import data.reviewctl.lib.ratings

at_least contains {"finding": f.id, "severity": severity, "reason": reason} if {
	some f in input.findings
	some source in f.sources
	source.secret
	source.kind == "tool"
	source.suppressed == ""
	not source.stale
	not ratings.configured(source)
	severity := input.params["calibration.secrets"].severity

	# Another source may have started the finding this high, and then be the reason to lower it.
	levels.rank[severity] > levels.rank[source.severity]
	reason := sprintf("%s found a secret", [source.reviewer])
}
