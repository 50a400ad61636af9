# METADATA
# description: |
#   When the config's `overrides` differ by branch and the target branch is unknown, the verdict is incomplete, since
#   a stricter setting might apply.
# custom:
#   example:
#     fires: An override names `release/*`, and a patch is judged without `--target`.
#     does_not_fire: The same patch is judged with `--target main`.
package reviewctl.rules.gate.target

incomplete contains {"reason": "the config differs by target branch, which is unknown; name it with --target"} if {
	input.change.target == ""
}
