package schemas

import "list"

#Permission: "admin" | "write" | "read" | "none"

// A pull request and its human discussion.
#Pull: {
	schema?: "reviewctl/pull/v1"
	number?: #Count
	url?:    string
	title?:  #Text
	body?:   #Text
	// The login of the person who opened it.
	author?: string
	draft?:  bool
	labels?: [...#Label] & list.MaxItems(1000)
	approvals?: [...#Approval] & list.MaxItems(1000)
	threads?: [...#Thread] & list.MaxItems(10000)
	// Comments that belong to no thread.
	comments?: [...#Comment] & list.MaxItems(10000)
	// Decisions made in comments, oldest first.
	decisions?: [...#Decision] & list.MaxItems(10000)
	doubts?: [...#Doubt] & list.MaxItems(1000)
}

// Something that could not be read on the forge, and that may hide a blocker. The rules of the group forge weigh it.
#Doubt: {
	kind!: "ledger-lost" | "newer-blockers" | "permissions" | "ignored-command"
	// The cause, in words.
	detail?: #Text
	// Who accepted it, with the permission to do so.
	accepted_by?: string
}

#Label: {
	name!: #Name
	// Who set it.
	by?:         string
	permission?: #Permission
}

#Approval: {
	author!:     string
	permission?: #Permission
	// Approved unless set.
	state?: "approved" | "changes-requested"
	// The commit that was judged.
	head?: string
}

// A conversation. Its first comment is by the person who started it.
#Thread: {
	id!:       #Name
	url?:      string
	path?:     string
	line?:     #Count
	resolved?: bool
	// Who resolved it. Without this, it counts as resolved by someone other than the author.
	resolved_by?: string
	outdated?: bool
	comments!: [...#Comment] & list.MinItems(1) & list.MaxItems(10000)
}

#Comment: {
	author!:     string
	permission?: #Permission
	body?:       #Text
}

// What a person decided about a finding.
#Decision: {
	// The finding's id.
	finding!: #Name
	status!:  "declined" | "deferred" | "fixed" | "open"
	reason?:  #Text
	by?:      string
	// The permission of the person who commented.
	permission?: #Permission
	// The comment's id, which stays the same from run to run.
	comment?: string
	// The latest round when the decision was made.
	round?: #Count
}
