# METADATA
# description: Applies the config's `conventions`. Each one's findings have the rule id `conventions.<id>`.
# custom:
#   example:
#     fires: A convention forbids `fmt.Println`, and the change adds a call.
#     does_not_fire: The call was there before the change.
package reviewctl.rules.conventions.config

import data.reviewctl.lib.paths

raise contains _finding(convention, convention.message, body, [{"path": hit.path, "line": hit.line}]) if {
	some hit in _suspects
	some convention in _forbidding
	regex.match(convention.forbid, hit.text)
	paths.selected(convention.paths, convention.except, hit.path)
	body := sprintf("The line matches the forbidden pattern `%s`.", [convention.forbid])
}

raise contains _finding(convention, convention.message, body, _places(touched)) if {
	some convention in input.config.conventions
	convention.require != []
	touched := [file |
		some file in input.change.files
		true in {paths.selected(convention.paths, convention.except, path) | some path in {file.path, file.old_path}}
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

# An override or a waiver for one of the files must not answer for the others. A finding has at most 50 locations.
_places(files) := [{"path": file.path} | some file in files] if {
	count(files) <= 50
} else := array.slice(_one_per_folder(files), 0, 50)

_one_per_folder(files) := [{"path": file.path} |
	folders := [regex.replace(each.path, `[^/]*$`, "") | some each in files]
	some i, file in files
	_starts_folder(folders, i)
]

_starts_folder(_, 0)

_starts_folder(folders, i) if folders[i] != folders[i - 1]

_forbidding := [convention | some convention in input.config.conventions; convention.forbid != ""]

# One pass finds the lines that any pattern matches, however many conventions there are.
_suspects := [{"path": file.path, "line": added.line, "text": added.text} |
	some file in input.change.files
	patterns := [c.forbid | some c in _forbidding; paths.selected(c.paths, c.except, file.path)]
	patterns != []
	pattern := _any_of(patterns)
	some added in file.added
	regex.match(pattern, added.text)
]

# A pattern that quotes to its end, with \Q, cannot stand in a group. The empty pattern matches every line.
_any_of(patterns) := sprintf("(?:%s)", [concat(")|(?:", patterns)]) if {
	not contains(concat("", patterns), `\Q`)
} else := ""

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
