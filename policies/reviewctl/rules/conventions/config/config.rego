# METADATA
# description: Applies the config's `conventions`. Each one's findings have the rule id `conventions.<id>`.
package reviewctl.rules.conventions.config

import data.reviewctl.lib.lines
import data.reviewctl.lib.paths

raise contains _finding(convention, convention.message, body, [{"path": hit.path, "line": hit.line}]) if {
	some convention in input.config.conventions
	convention.forbid != ""
	body := sprintf("The line matches the forbidden pattern `%s`.", [convention.forbid])
	some hit in lines.matching(convention.forbid, convention.paths, convention.except)
}

raise contains _finding(convention, convention.message, body, [{"path": touched[0].path}]) if {
	some convention in input.config.conventions
	convention.require != []
	touched := [file |
		some file in input.change.files
		some path in {file.path, file.old_path}
		paths.selected(convention.paths, convention.except, path)
	]
	touched != []
	not _changes(convention.require, {file.status | some file in touched})
	wanted := concat("`, `", convention.require)
	body := sprintf("%s changed, but nothing that matches `%s` did.", [touched[0].path, wanted])
}

raise contains _finding(convention, sprintf("%s: %s", [convention.message, commit.subject]), body, []) if {
	some convention in input.config.conventions
	convention.subject != ""
	some commit in input.change.commits
	not commit.merge
	not regex.match(convention.subject, commit.subject)
	body := sprintf("The subject of %s does not match `%s`.", [substring(commit.sha, 0, 12), convention.subject])
}

_changes(globs, statuses) if {
	some file in input.change.files
	paths.matches(globs, file.path)

	# Deleting the companion answers only other deletions.
	[file.status, statuses == {"deleted"}] != ["deleted", false]
}

_finding(convention, title, body, locations) := {
	"title": title,
	"body": body,
	"severity": convention.severity,
	"category": "convention",
	"rule": sprintf("conventions.%s", [convention.id]),
	"locations": locations,
}
