# METADATA
# description: |
#   Reports the changed files that no model or person covered. A complete review that lists no coverage covers
#   them all.
# custom:
#   example:
#     fires: Every review lists the files that it read, and none lists `db.go`.
#     does_not_fire: A complete review lists no files.
#   parameters:
#     required:
#       default: false
#       description: Whether an uncovered file makes the verdict incomplete. A generated or vendored one never does.
#     except:
#       default: []
#       description: Globs for files that need no review.
package reviewctl.rules.gate.coverage

import data.reviewctl.lib.paths

incomplete contains {"reason": _message(_owed)} if _params.required

notice contains {"reason": _message(_uncovered)} if {
	incomplete == set()
	some review in input.reviews
	review.kind in {"model", "human"}
	review.status in {"complete", "partial"}
}

_params := input.params["gate.coverage"]

_uncovered := [path | some path in input.change.uncovered; not paths.matches(_params.except, path)]

# Models are not shown these.
_not_written contains file.path if {
	some file in input.change.files
	true in {file.generated, file.vendored}
}

_owed := [path | some path in _uncovered; not path in _not_written]

_message(files) := sprintf("no reviewer covered %s and %d more", [named, count(files) - 10]) if {
	count(files) > 10
	named := concat(", ", array.slice(files, 0, 10))
} else := sprintf("no reviewer covered %s", [concat(", ", files)]) if {
	files != []
}
