# METADATA
# description: Each unresolved thread that a maintainer other than the author started blocks.
# custom:
#   example:
#     fires: A maintainer's question is still open.
#     does_not_fire: The open thread is the author's own.
#   enabled: false
#   parameters:
#     outdated:
#       default: true
#       description: Whether threads on code that has changed since count too.
package reviewctl.rules.pull.unresolved_threads

import data.reviewctl.lib.decisions

raise contains finding if {
	some thread in input.pull.threads
	not thread.resolved
	decisions.maintainer(thread)
	lower(thread.author) != lower(input.pull.author)
	thread.outdated in {false, input.params["pull.unresolved_threads"].outdated}
	finding := {
		"title": sprintf("Unresolved thread %s by %s", [thread.id, thread.author]),
		"body": substring(thread.comments[0].body, 0, 2000),
		"severity": "important",
		"category": "feedback",
		"path": thread.path,
		"line": thread.line,
	}
}

block contains {"finding": f.id, "reason": "a maintainer's thread is unresolved"} if {
	some f in input.findings
	some s in f.sources
	s.rule == "pull.unresolved_threads"
}
