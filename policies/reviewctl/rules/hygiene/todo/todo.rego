# METADATA
# description: Finds a TODO or FIXME comment that names no issue, ticket or link.
# custom:
#   example:
#     fires: An added line says `// TODO retry`.
#     does_not_fire: An added line says `// TODO(ABC-12) retry`.
#   enabled: false
#   parameters:
#     markers:
#       default: [TODO, FIXME]
#       description: The words that mark open work.
#     reference:
#       default: '#\d+|\b[A-Z][A-Z0-9]+-\d+\b|https?://'
#       description: A regular expression for a tracking reference.
#     except:
#       default: ["*.md", vendor/, node_modules/]
#       description: Globs for files to leave alone.
#     severity:
#       default: suggestion
#       description: The severity of its findings.
package reviewctl.rules.hygiene.todo

import data.reviewctl.lib.lines

raise contains lines.finding(hit, "Open work with no tracking reference", _body, params.severity) if {
	params := input.params["hygiene.todo"]
	params.markers != []
	comment := sprintf(`(^|\s)(//+|#+|/?\*+|--|;+|<!--)\s*(%s)\b`, [concat("|", params.markers)])
	some hit in lines.matching(comment, [], params.except)
	not regex.match(params.reference, hit.text)
}

_body := "Work that is only in a comment gets forgotten. File an issue and name it on this line."
