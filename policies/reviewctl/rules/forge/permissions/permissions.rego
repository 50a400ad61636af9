# METADATA
# description: |
#   When the forge will not give permissions, nobody counts as a maintainer. An open thread by anyone but the
#   author might then have blocked, so it rules out `merge`.
# custom:
#   example:
#     fires: The token cannot read permissions, and a reviewer's thread is open.
#     does_not_fire: Only the author's own threads are open.
package reviewctl.rules.forge.permissions

notice contains {"reason": reason} if {
	some refusal in _refusals
	reason := sprintf("the token may not read permissions, so nobody counts as a writer: %s", [refusal])
}

incomplete contains {"reason": reason} if {
	_refusals != set()
	some thread in input.pull.threads
	not thread.resolved
	thread.permission == "none"
	not lower(thread.author) in {"", lower(input.pull.author)}
	reason := sprintf(
		"%s has an open thread, and may be a maintainer; have it resolved, or use a token that may read permissions",
		[thread.author],
	)
}

_refusals contains doubt.detail if {
	some doubt in input.pull.doubts
	doubt.kind == "permissions"
}
