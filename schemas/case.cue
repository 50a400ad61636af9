package schemas

// Everything that one verdict depends on, as `eval --record` saves it.
#Case: {
	schema!: "reviewctl/case/v1"
	// The version of reviewctl that recorded it.
	version?: string
	// The date that policy saw.
	now!:   #Date
	round?: #Count
	// The folder of the repository that relative paths may start from.
	dir?: string
	reviews?: [...#Review]
	change?: #Change
	// The repository as the change leaves it. A case with a change has one.
	tree?: {
		paths?: [...string]
		// The changed files, and the others that the verdict rests on.
		files?: #Contents
	}
	pull?:       #Pull
	ledger?:     #Ledger
	policy?:     #PolicySource
	org_policy?: #PolicySource
	// Why the change's own policy would not load or run.
	policy_error?: string
	// Why the base's policy would not, so that its rules were left out.
	base_policy_error?: string
	// The verdict that was reached.
	report!: #Report
}

// Files in base64, by path. An empty one may be null.
#Contents: [string]: string | null

#PolicySource: {
	// How messages and trails name the folder.
	dir?: string
	// Where it was read from, in words.
	origin?: string
	files?:  #Contents
	// That of a bundle, or the commit of a git URL.
	revision?: string
}

// A diff with its commits.
#Change: {
	base?:       string
	merge_base?: string
	head?:       string
	tree_id?:    string
	// Set when the head stands for work that is not committed.
	uncommitted?: "worktree" | "staged"
	files?: [...#File]
	commits?: [...#Commit]
	// The branch that it merges into.
	target?:     string
	repository?: string
	// The base was searched for a CODEOWNERS file.
	owners_known?: bool
}

#File: {
	path!:     string
	old_path?: string
	status!:   #FileStatus
	binary?:   bool
	mode?:     string
	old_mode?: string
	hunks?: [...{
		#Span

		// Each starts with a space, + or -.
		lines?: [...string]
		// The old file ends here, without a line ending.
		old_unterminated?: bool
	}]
	// The file was not read, so it has no hunks.
	too_large?: bool
	// The base's linguist attributes. A lock file is generated.
	generated?: bool
	vendored?:  bool
	size?:      int & >=0
	// By the base's CODEOWNERS.
	owners?: [...string]
	old_owners?: [...string]
}
