# METADATA
# description: Applies each reviewer's `levels` and `rules` from the config, which remap a tool's severities.
package reviewctl.rules.calibration.tools

import data.reviewctl.lib.levels

at_most contains change if {
	some [reported, change] in _remapped
	levels.rank[change.severity] < levels.rank[reported]
}

at_least contains change if {
	some [reported, change] in _remapped
	levels.rank[change.severity] > levels.rank[reported]
}

_remapped contains [f.severity, {"finding": f.id, "severity": severity, "reason": reason}] if {
	some f in input.findings
	some source in f.sources
	wanted := _configured(source)
	severity := levels.highest({_severity(s) | some s in f.sources})
	what := trim_space(concat(" ", [source.original_severity, source.rule]))
	reason := sprintf("the config makes %s's %s %s", [source.reviewer, what, wanted])
}

_severity(source) := _configured(source) if {
	_configured(source)
} else := source.severity

_configured(source) := severity if {
	source.suppressed == ""
	not source.stale
	settings := _settings[lower(source.reviewer)]
	severity := _lookup(settings, source)
}

_lookup(settings, source) := settings.rules[lower(source.rule)] if {
	settings.rules[lower(source.rule)]
} else := settings.levels[lower(source.original_severity)]

_settings[lower(r.name)] := {"levels": _lower_keys(r.levels), "rules": _lower_keys(r.rules)} if {
	some r in input.config.reviewers
}

_lower_keys(mapping) := {lower(key): value | some key, value in mapping}
