# METADATA
# description: Says why a maintainer's `/reviewctl` command had no effect.
package reviewctl.rules.forge.command

notice contains {"reason": doubt.detail} if {
	some doubt in input.pull.doubts
	doubt.kind == "ignored-command"
}
