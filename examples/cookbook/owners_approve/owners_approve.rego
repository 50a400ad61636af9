# METADATA
# description: Each changed file is approved by one of its owners.
package reviewctl.rules.repo.owners_approve

incomplete contains {"reason": sprintf("%s must approve", [concat(" or ", owners)])} if {
	some file in input.change.files
	some owners in ({file.owners, file.old_owners} - {[]})
	{lower(owner) | some owner in owners} & _approvers == set()
}

incomplete contains {"reason": "the owners are unknown"} if not input.change.owners_known

_approvers contains lower(name) if {
	some approval in input.pull.approvals
	approval.state == "approved"
	approval.head == input.change.head
	lower(approval.author) != lower(input.pull.author)
	some name in array.concat([concat("", ["@", approval.author])], approval.teams)
}
