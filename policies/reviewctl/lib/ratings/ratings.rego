# METADATA
# description: What a source's rating counts as, given the config's `levels` and `rules` for its reviewer.
package reviewctl.lib.ratings

# METADATA
# description: The severity that the config gives a source. It is undefined when the config says nothing of it.
configured(source) := _lookup(settings, source) if {
	source.suppressed == ""
	not source.stale
	settings := _settings[lower(source.reviewer)]
}

severity(source) := configured(source) if {
	configured(source)
} else := source.severity

# METADATA
# description: The severity that a source would have with no other, where a request for changes makes it important.
alone(source) := "important" if {
	source.decisive
	severity(source) == "suggestion"
} else := severity(source)

# METADATA
# description: The sources that rate a finding important or critical, or that request changes because of it.
serious(f) := [s | some s in f.sources; not s.withdrawn; alone(s) != "suggestion"]

_lookup(settings, source) := settings.rules[lower(source.rule)] if {
	settings.rules[lower(source.rule)]
} else := settings.levels[lower(source.original_severity)]

_settings[lower(r.name)] := {"levels": _lower_keys(r.levels), "rules": _lower_keys(r.rules)} if {
	some r in input.config.reviewers
}

_lower_keys(mapping) := {lower(key): value | some key, value in mapping}
