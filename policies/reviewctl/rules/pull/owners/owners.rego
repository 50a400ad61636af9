# METADATA
# description: |
#   A serious finding in a changed file does not merge without the word of one of the file's owners, by the base's
#   CODEOWNERS. While it is open, declined or deferred, the verdict is incomplete until an owner approves the head or
#   makes that decision. The author's own word does not count, nor does a team that the forge will not confirm.
# custom:
#   example:
#     fires: A maintainer declines an important finding in a file that another team owns.
#     does_not_fire: The same, once a member of that team has approved the head.
#   enabled: false
#   parameters:
#     severity:
#       default: important
#       description: The lowest severity that needs an owner.
package reviewctl.rules.pull.owners

import data.reviewctl.lib.decisions
import data.reviewctl.lib.levels

incomplete contains {"reason": reason} if {
	some f in _serious
	some place in f.locations
	some owners in _owners[place.path]
	not _answered(f, owners)
	reason := sprintf("%s must approve, for the finding %s in %s", [concat(" or ", owners), f.id, place.path])
}

incomplete contains {"reason": "there is a serious finding, and a patch does not say who owns its file"} if {
	count(_serious) > 0
	not input.change.owners_known
}

_serious contains f if {
	some f in input.findings
	_remains(f)
	levels.rank[f.severity] >= levels.rank[input.params["pull.owners"].severity]
}

_remains(f) if f.status in {"open", "declined", "deferred"}

# To call unchanged code fixed is a decision like any other.
_remains(f) if {
	f.status == "fixed"
	decisions.latest(f).status == "fixed"
	not f.history.code_changed
}

# A moved file needs the owners of both of its names.
_owners[path] contains owners if {
	some file in input.change.files
	some path in {file.path, file.old_path}
	some owners in ({file.owners, file.old_owners} - {[]})
}

_answered(_, owners) if {
	some approval in input.pull.approvals
	approval.state == "approved"
	approval.head == input.change.head
	_among(owners, approval.author, approval.teams)
}

_answered(f, owners) if {
	f.status != "open"
	d := decisions.latest(f)
	_among(owners, d.by, d.teams)
}

_among(owners, login, teams) if {
	not lower(input.pull.author) in {"", lower(login)}
	some name in array.concat([concat("", ["@", login])], teams)
	some owner in owners
	lower(owner) == lower(name)
}
