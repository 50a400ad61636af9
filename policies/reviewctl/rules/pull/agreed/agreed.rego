# METADATA
# description: |
#   A finding is at least important, and blocks, when it names an unresolved thread that a maintainer started
#   and in which the author agreed to it or an approval depends on it.
# custom:
#   example:
#     fires: A maintainer approves on a condition, and the finding names that open thread.
#     does_not_fire: The maintainer has resolved the thread.
package reviewctl.rules.pull.agreed

import data.reviewctl.lib.decisions

at_least contains object.union(claim, {"severity": "important"}) if some claim in _claims

block contains claim if some claim in _claims

_claims contains {"finding": f.id, "reason": sprintf(_wording[s.relation], [author])} if {
	open := {t.id: t.author | some t in input.pull.threads; not t.resolved; decisions.maintainer(t)}
	open != {}
	some f in input.findings
	some s in f.sources
	author := open[s.thread]
	not s.stale
	not s.withdrawn
}

_wording := {
	"agreed": "the author agreed to it in an unresolved thread by %s",
	"condition": "an approval depends on it, in an unresolved thread by %s",
}
