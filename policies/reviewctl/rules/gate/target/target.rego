# METADATA
# description: |
#   When the config's `overrides` differ by branch and the target branch is unknown, the verdict is incomplete, since
#   a stricter setting might apply.
package reviewctl.rules.gate.target

incomplete contains {"reason": "the config differs by target branch, which is unknown; name it with --target"} if {
	input.change.target == ""
}
