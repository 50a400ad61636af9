package schemas

// The memory of one pull request's rounds.
#Ledger: {
	schema!: "reviewctl/ledger/v1"
	rounds!: [...#Round]
	// What `reviewctl resolve` recorded, oldest first.
	decisions!: [...#Decision]
	// When each decision was first seen, by its comment's id or by its place in decisions.
	heard?: [string]: #FirstSeen
}

#FirstSeen: {
	// The latest round at that time.
	round?: #Count
	// How many of the ledger's own decisions came before.
	after?: #Count
	// The finding's highest reported severity at that time.
	severity?: #Severity
}

#Round: {
	number!: int & >=1
	// The commit, or the digest of a patch.
	head!:    string
	date!:    #Date
	verdict!: #Verdict
	// A digest of the added and removed lines, which survives a rebase.
	change?: string
	// The id of the files that the change leaves, which an empty or reworded commit keeps.
	tree?: string
	// The branch that the change was to merge into, if that was known.
	target?: string
	// The digest of the repository's policy, where the target is known.
	policy?: string
	// Short hashes of the added lines. Only the last two rounds keep them.
	seen?: string
	reviewers!: [...#ReportReviewer]
	findings!: [...#Entry]
	// The reviews, so that a later run on this head adds to them. Only the last round keeps them.
	reviews?: [...#Review]
}

// A finding as one round left it.
#Entry: {
	#ReportFinding

	// In how many rounds it was raised.
	times_raised?: #Count
	// The round's change digest when the finding was last raised.
	change?: string
	// One for each location or, with no location, for each file that it names.
	anchors?: [...#Anchor]
}

// Hashes by which cited code is found again after edits, rebases and renames.
#Anchor: {
	path!: #RepoPath
	line?: #Count
	// How many lines are cited. None means the whole file.
	lines?: #Count
	side?:  #Side
	// The cited lines, the lines around them, and the whole file.
	code?:   string
	around?: string
	file?:   string
	// The cited code without its comments, white space and wrapping.
	substance?: string
	// How often the cited lines occur in the file.
	copies?: #Count
	// How often the change adds them to other files.
	elsewhere?: #Count
}
