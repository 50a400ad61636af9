package schemas

import "list"

#Permission: "admin" | "write" | "read" | "none"

// A pull request and its discussion.
#Pull: {
	schema?: "reviewctl/pull/v1"
	number?: #Count
	url?:    string
	title?:  #Text
	body?:   #Text
	// The login of the person who opened it.
	author?: string
	draft?:  bool
	// Its last commit. The head of the change is used where there is one.
	head?: string
	// The branch that it merges into.
	target?: string
	// The repository's name, such as acme/shop.
	repository?: string
	// The teams of those who approved or decided, by login.
	teams?: [string]: [...#Team]
	labels?: [...#Label] & list.MaxItems(1000)
	approvals?: [...#Approval] & list.MaxItems(1000)
	threads?: [...#Thread] & list.MaxItems(10000)
	// Comments that belong to no thread.
	comments?: [...#Comment] & list.MaxItems(10000)
	// The bodies of its reviews, oldest first.
	reviews?: [...#Comment] & list.MaxItems(10000)
	// Decisions made in comments, oldest first.
	decisions?: [...#Decision] & list.MaxItems(10000)
	doubts?: [...#Doubt] & list.MaxItems(1000)
}

#Team: string & =~"^@" @expect("a team as CODEOWNERS names it, such as @acme/payments")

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
	// The permission of that person. Unless set, it is what the document says of them elsewhere, or else write for
	// anyone but the author, since no forge lets others resolve a thread.
	resolver_permission?: #Permission
	// The commit that it was started on.
	head?: string
	// Its place in that commit. Without this, path and line are meant.
	cited?:    #Location
	outdated?: bool
	comments!: [...#Comment] & list.MinItems(1) & list.MaxItems(10000)
}

#Comment: {
	author!:     string
	permission?: #Permission
	body?:       #Text
	url?:        string
	// The type of the author's account, where the forge gives one.
	account?: "bot" | "person"
	// The commit that the forge files it under. In a thread, it is the thread's unless set.
	head?: string
	// When it was last written, as 2026-12-31T23:59:59Z.
	time?: string & =~"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z$" @expect("a time in UTC, such as 2026-12-31T23:59:59Z")
	// Who last edited it. Edited alone says that it may have been edited, and that the forge does not say by whom.
	edited_by?: string
	edited?:    bool
	// Whether it answers another comment. Unless set, all but the first of a thread do.
	reply?: bool
}

// What a person decided about a finding.
#Decision: {
	// The finding's id.
	finding?: #Name @when(thread=)
	// In place of the id, a hosted bot's thread: the finding that was made there.
	thread?: #Name
	// It was made by resolving that thread.
	resolved?: bool
	status!:   "declined" | "deferred" | "fixed" | "open"
	reason?:   #Text
	by?:       string
	// The permission of the person who commented.
	permission?: #Permission
	// The comment's id, which stays the same from run to run.
	comment?: string
	// The latest round when the decision was made.
	round?: #Count
	if thread == _|_ {
		finding!: _
	}
}
