# METADATA
# description: During a freeze, a change needs the label hotfix from a maintainer.
# custom:
#   parameters:
#     first: {default: "2026-12-21"}
#     last: {default: "2027-01-03"}
package reviewctl.rules.repo.freeze

incomplete contains {"reason": sprintf("only hotfixes merge through %s", [days.last])} if {
	days := input.params["repo.freeze"]
	days.first <= input.now
	input.now <= days.last
	not _hotfix
}

_hotfix if {
	some label in input.pull.labels
	label.name == "hotfix"
	label.permission in {"write", "admin"}
}
