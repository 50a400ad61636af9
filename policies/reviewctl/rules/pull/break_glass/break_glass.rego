# METADATA
# description: |
#   A label that a maintainer set excuses every blocker, and the report says so beside the verdict. The quorum
#   must still be met.
# custom:
#   example:
#     fires: A maintainer sets the label `break-glass`.
#     does_not_fire: A person who can only read sets it.
#   enabled: false
#   parameters:
#     label:
#       default: break-glass
#       description: The label's name.
#     permissions:
#       default: [write, admin]
#       description: Who may set it.
package reviewctl.rules.pull.break_glass

excuse contains {"finding": f.id, "reason": reason} if {
	some reason in _reasons
	some f in input.findings
}

notice contains {"reason": sprintf("BREAK GLASS: %s, so no finding blocks", [reason]), "prominent": true} if {
	some reason in _reasons
}

_reasons contains sprintf("%s set the label %s", [label.by, label.name]) if {
	params := input.params["pull.break_glass"]
	some label in input.pull.labels
	lower(label.name) == lower(params.label)
	label.permission in params.permissions
}
