# METADATA
# description: Says why a maintainer's `/reviewctl` command had no effect.
# custom:
#   example:
#     fires: A maintainer declines a finding under a label that does not exist.
#     does_not_fire: The command names a real finding and gives a reason.
package reviewctl.rules.forge.command

notice contains {"reason": doubt.detail} if {
	some doubt in input.pull.doubts
	doubt.kind == "ignored-command"
}
