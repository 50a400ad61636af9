# METADATA
# description: A file has its companion, as a migration has its rollback. It is checked when either of the two changes.
# custom:
#   example:
#     fires: A change adds `db/7.up.sql`, and there is no `db/7.down.sql`.
#     does_not_fire: A change edits `db/6.up.sql`, and `db/6.down.sql` exists.
#   enabled: false
#   reads: [$pairs]
#   parameters:
#     pairs:
#       default: {"*.up.sql": "*.down.sql"}
#       description: |
#         The companion for each glob. Both have one `*`, which stands for the same text. A companion without a
#         slash is in the file's own folder.
#     severity:
#       default: important
#       description: The severity of its findings.
package reviewctl.rules.hygiene.companion

raise contains finding if {
	params := input.params["hygiene.companion"]
	some path, file in input.files
	file.exists
	some pattern, wanted in params.pairs
	companion := _companion(path, pattern, wanted)
	found := object.get(input.files, companion, {"exists": false, "changed": false})
	not found.exists
	true in {file.changed, found.changed}
	finding := {
		"title": sprintf("%s is missing", [companion]),
		"body": sprintf("%s needs it, as every `%s` needs a `%s`.", [path, pattern, wanted]),
		"severity": params.severity,
		"category": "convention",
		"path": path,
	}
}

_companion(path, pattern, wanted) := trim_prefix(replace(_rooted(wanted, folder), "*", stem), "/") if {
	folder := regex.replace(path, `[^/]*$`, "")
	[before, after] := split(trim_prefix(_rooted(pattern, folder), "/"), "*")
	startswith(path, before)
	endswith(trim_prefix(path, before), after)
	stem := trim_suffix(trim_prefix(path, before), after)
	not contains(stem, "/")
}

_rooted(pattern, folder) := pattern if {
	contains(pattern, "/")
} else := concat("", [folder, pattern])
