# METADATA
# description: Finds fixup, squash and work-in-progress commits.
# custom:
#   example:
#     fires: A commit's subject is `fixup! Add uploads`.
#     does_not_fire: A commit's subject is `Fix uploads`.
#   enabled: false
#   parameters:
#     pattern:
#       default: '(?i)^((fixup|squash|amend)!|\[?wip\]?($|[\s:!(]))'
#       description: A regular expression for their subjects.
#     severity:
#       default: important
#       description: The severity of its findings.
package reviewctl.rules.hygiene.fixup_commits

raise contains finding if {
	params := input.params["hygiene.fixup_commits"]
	some commit in input.change.commits
	regex.match(params.pattern, commit.subject)
	finding := {
		"title": sprintf("Unfinished commit: %s", [commit.subject]),
		"body": sprintf("Squash or reword %s before merging.", [substring(commit.sha, 0, 12)]),
		"severity": params.severity,
		"category": "commits",
	}
}
