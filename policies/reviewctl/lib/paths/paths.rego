# METADATA
# description: Globs as .gitignore reads them.
package reviewctl.lib.paths

# METADATA
# description: |
#   Whether a path matches one of the globs. A glob without a slash matches at any depth, `**/` also matches
#   no folder at all, and a folder matches all that is in it.
matches(globs, path) if {
	some pattern in globs
	some variant in _variants(pattern)
	glob.match(variant, ["/"], concat("", ["/", path]))
}

# METADATA
# description: Whether a path matches the first globs, if there are any, and none of the second.
selected(included, excluded, path) if {
	_included(included, path)
	not matches(excluded, path)
}

_included(globs, _) if globs == []

_included(globs, path) if matches(globs, path)

_variants(pattern) := {concat("", [form, inside]) |
	rooted := _rooted(trim_suffix(pattern, "/"))
	some form in {rooted, replace(rooted, "/**/", "/"), _without_first(rooted), _without_last(rooted)}
	some inside in ["", "/**"]
}

_rooted(pattern) := concat("", ["/", trim_left(trim_prefix(pattern, "./"), "/")]) if {
	contains(pattern, "/")
} else := concat("", ["/**/", pattern])

_without_first(pattern) := regex.replace(pattern, `^(.*?)/\*\*/`, "$1/")

_without_last(pattern) := regex.replace(pattern, `^(.*)/\*\*/`, "$1/")
