# METADATA
# description: |
#   Reports the changed files that no model or person covered. A complete review that lists no coverage covers
#   them all.
# custom:
#   parameters:
#     required:
#       default: false
#       description: Whether an uncovered file makes the verdict incomplete.
#     except:
#       default: []
#       description: Globs for files that need no review.
package reviewctl.rules.gate.coverage

import data.reviewctl.lib.paths

incomplete contains {"reason": _message} if _params.required

notice contains {"reason": _message} if {
	not _params.required
	some review in input.reviews
	review.kind in {"model", "human"}
	review.status in {"complete", "partial"}
}

_params := input.params["gate.coverage"]

_uncovered := [path | some path in input.change.uncovered; not paths.matches(_params.except, path)]

_message := sprintf("no reviewer covered %s and %d more", [named, count(_uncovered) - 10]) if {
	count(_uncovered) > 10
	named := concat(", ", array.slice(_uncovered, 0, 10))
} else := sprintf("no reviewer covered %s", [concat(", ", _uncovered)]) if {
	_uncovered != []
}
