package schemas

import "strings"

#Verdict:   "merge" | "merge-with-fixes" | "rework" | "incomplete"
#Status:    "open" | "dropped" | "waived" | "declined" | "deferred" | "fixed"
#Grounding: "verified" | "moved" | "in-range" | "quote-missing" | "line-missing" | "file-missing" | "ambiguous" | "unchecked"
#Scope:     "added" | "hunk" | "file" | "outside"
#ID:        string & =~"^[0-9a-f]{8,64}$" @expect("8 to 64 hexadecimal digits")

#FileStatus: "added" | "modified" | "deleted" | "renamed" | "copied"

// A path from the repository's root: not absolute, and without a ".." part.
#RepoPath: string & strings.MinRunes(1) & !~"^/|^[A-Za-z]:[/\\\\]|(^|/)\\.\\.(/|$)" @expect("a path from the repository's root")

// The verdict on one change, with every finding and the reason for each decision.
#Report: {
	schema!:  "reviewctl/report/v1"
	verdict!: #Verdict
	reasons!: [...#Reason]
	notices?: [...#Notice]
	date?: #Date
	// The round, when there is a ledger or a number was given.
	round?:    #Count
	progress?: #Progress
	change?:   #ChangeSummary
	policy?:   #PolicySummary
	pull?:     #PullSummary
	packs?: [...#PackSummary]
	findings!: [...#ReportFinding]
	reviewers!: [...#ReportReviewer]
	notes?: [...{
		#Note
		reviewer!: #Name
	}]
	// The packed ledger, which `eval --pr` leaves here for `publish`.
	memory?: string
}

#Reason: {
	rule!:   string
	reason!: string
}

// Something to know that does not change the verdict.
#Notice: {
	rule!:      string
	reason!:    string
	prominent?: bool
}

// The ids of findings, against the previous round.
#Progress: {
	new!: [...#ID]
	still_open!: [...#ID]
	fixed!: [...#ID]
}

#ChangeSummary: {
	base?:       string
	merge_base?: string
	head?:       string
	// The branch that it merges into, if that is known.
	target?: string
	// Set when the head stands for work that is not committed.
	uncommitted?: "worktree" | "staged"
	files!: [...{
		path!:     #RepoPath
		old_path?: #RepoPath
		status!:   #FileStatus
		added!:    #Count
		removed!:  #Count
		hunks?: [...#Span]
		// The file was not read, so its lines are not counted.
		too_large?: bool
	}]
	commits?: [...#Commit]
	// Changed files that no reviewer covered.
	uncovered?: [...#RepoPath]
}

// The lines that one hunk shows.
#Span: {
	old_start!: #Count
	old_lines!: #Count
	new_start!: #Count
	new_lines!: #Count
}

#Commit: {
	sha!:     string
	subject!: string
	body!:    string
	author!:  string
	merge!:   bool
}

#PolicySummary: {
	// Where the repository's policy came from.
	source!: string
	digest!: string
	// The digest of the organisation's policy.
	org_digest?: string
	// The change edits the policy.
	edited?: bool
	// That of a bundle, or the commit of a git URL.
	revision?:     string
	org_revision?: string
}

// A pack in the repository's or the organisation's policy.
#PackSummary: {
	name!: string
	// The git URL, and the tag, branch or commit that was asked for.
	source!: string
	ref!:    string
	commit!: string
	digest!: string
	// The copy is not what the digest pins.
	edited?: bool
}

#PullSummary: {
	number?: #Count
	url?:    string
	title?:  string
	author?: string
	// The branch that the change was judged for.
	target?: string
	unresolved?: [...#Thread]
}

#Facts: {
	category?: #Name
	origin?:   #Origin
	impact?:   #Impact
	trigger?:  #Trigger
	recovery?: #Recovery
	// The linter's or the policy's rule id.
	rule?:      #Name
	withdrawn?: bool
	secret?:    bool
}

// One issue, with everything that the reviewers said about it.
#ReportFinding: {
	id!:       #ID
	label!:    string
	title!:    #Title
	body!:     #Text
	severity!: #Severity
	status!:   #Status
	blocking!: bool
	// It would block, but this rule is advisory.
	would_block?: {
		rule!: string
		// The first day on which it blocks.
		from?: #Date
	}
	// Hidden from view at first, so that reviews converge.
	folded?: bool
	// An examiner disagrees with it, and it is open all the same.
	disputed?: bool
	#Facts
	url?: string
	fix?: #Fix
	locations!: [...#Place]
	excerpt?: {
		// The number of the first line, in the first location's file.
		line!: #Count
		lines!: [...string]
	}
	sources!: [...#Source]
	assessments?: [...#Judgement]
	trail!: [...#Step]
	// The round that first raised it.
	first_round?: #Count
	// Nobody raised it in this round.
	carried?: bool
}

// A location, checked against the code.
#Place: {
	path!:      #RepoPath
	line?:      #Count
	end_line?:  #Count
	side?:      #Side
	quote?:     #Text
	grounding!: #Grounding
	scope!:     #Scope
	// The line that the reviewer cited, when the location was moved.
	cited_line?: #Count
	// The path that the reviewer cited, when the quote was found in a file of another name.
	cited_path?: #RepoPath
}

// What one reviewer said.
#Source: {
	reviewer!:          #Name
	kind?:              #Kind
	id!:                string
	title!:             #Title
	severity!:          #Severity
	original_severity?: #Name
	body?:              #Text
	locations?: [...#Place]
	#Facts
	confidence?: number
	suppressed?: string
	thread?:     #ThreadClaim
	posted?:     #Posted
	// Its review requests changes, and rates no other finding higher.
	decisive?: bool
	// A hash of what was said.
	fingerprint?: string
	// Why it was joined to the other sources.
	joined?: string
	// It reviewed another commit than the head.
	stale?: bool
	// The round in which it was said, when that is not this one.
	round?: #Count
}

// An assessment, with its evidence checked.
#Judgement: {
	reviewer!: #Name
	result!:   #Result
	severity?: #Severity
	reason?:   #Text
	locations?: [...#Place]
	#Examined

	// The round in which it was made, when that is not this one.
	round?: #Count
}

// What one rule said about a finding.
#Step: {
	rule!:   string
	effect!: "raise" | "drop" | "settle" | "at_most" | "at_least" | "block" | "excuse" | "fold"
	from?:   string
	to?:     string
	reason!: string
	// Another rule prevailed.
	overruled?: bool
	// Where the rule is written.
	file?: string
	line?: #Count
}

#ReportReviewer: {
	name!:    #Name
	kind?:    #Kind
	model?:   string
	effort?:  string
	setup?:   string
	status!:  #ReviewStatus | "stale"
	passes?:  #Count
	summary?: string
	// How many of the report's findings it raised, and of those, how many it raised alone, how many ended lower and how many were dropped.
	findings?: #Count
	unique?:   #Count
	lowered?:  #Count
	dropped?:  #Count
	// How many of a tool's results lie outside its scope.
	left_out?: #Count
	// The first errors among them.
	left_out_errors?: [...{
		path!:  string
		line?:  #Count
		title!: string
	}]
	// How many changed files it reviewed, if it said so.
	covered?: #Count
	usage?:   #Usage
	// The part of usage that went into examining findings.
	examination?: #Usage
	problems?: [...#Problem]
}
