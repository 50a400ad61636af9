package schemas

// What a rule sees as `input`. Every field always exists: what is unknown is "", 0, false or [].
#Input: {
	stage!: "raise" | "calibrate" | "gate"
	// Today's date, as YYYY-MM-DD.
	now!: #Date
	// The round, from 1.
	round!: #Count
	// Each rule's parameters, by rule id.
	params!: {...}
	config!: #InputConfig
	change!: #InputChange
	pull!:   #InputPull
	test_coverage!: {
		// A coverage report was given.
		known!: bool
		// The changed files that a report lists, with the added lines that tests reached and missed.
		files!: [...{
			path!: string
			reached!: [...#Count]
			missed!: [...#Count]
		}]
	}
	// The files that the rule's METADATA names in custom.reads or custom.reads_changed, by path.
	files!: [string]: #InputText
	// One for each reviewer's name.
	reviewers!: [...{
		name!:   string
		kind!:   #Kind
		trust!:  #Trust
		status!: #InputStatus
	}]
	// One for each review document.
	reviews!: [...{
		reviewer!: string
		kind!:     #Kind
		status!:   #InputStatus
		purpose!:  "review" | "cross-examination" | "measurement"
		// The reviewer's own verdict.
		verdict!: "" | "approve" | "request-changes"
		// How many findings it holds that are not withdrawn.
		findings!: #Count
		// The first reason why it is not complete.
		problem!: string
		// How many of its findings could not be read.
		lost_findings!: #Count
		// It comes from an earlier run on this head.
		earlier!: bool
	}]
	// Empty in the raise stage.
	findings!: [...#InputFinding]
}

#Trust:       "normal" | "low"
#InputStatus: "complete" | "partial" | "failed" | "skipped" | "stale"

#InputConfig: {
	quorum!: {
		// No minimum is set, so every review given must be complete.
		all!: bool
		min!: #Count
		required!: [...string]
	}
	reviewers!: [...{
		name!: string
		levels!: {...}
		rules!: {...}
	}]
	waivers!: [...{
		finding!: string
		rule!:    string
		path!:    string
		reason!:  string
		owner!:   string
		expires!: string
	}]
	conventions!: [...{
		id!:       string
		message!:  string
		severity!: #Severity
		paths!: [...string]
		except!: [...string]
		forbid!: string
		require!: [...string]
		subject!: string
	}]
}

#InputLine: {
	line!: #Count
	text!: string
}

// A file's text in UTF-8 with LF line endings. A file that the change deletes is listed too.
#InputText: {
	text!: string
	// The text before the change. A renamed file has it under its new path.
	base_text!:   string
	exists!:      bool
	base_exists!: bool
	changed!:     bool
	// It is not text, so both texts are empty.
	binary!: bool
	// A text is missing: the file is too large, is a link, or is not what the patch leaves.
	unread!: bool
}

#InputChange: {
	// False under --no-change.
	known!: bool
	base!:  string
	head!:  string
	// The branch that the change merges into.
	target!: string
	// The repository's name, such as acme/shop.
	repository!: string
	// False for a patch, which has no base and so no CODEOWNERS.
	owners_known!: bool
	// The files in any rule's input.files that are unread.
	unread!: [...string]
	files!: [...{
		path!: string
		// The path before the change. It differs for a renamed or copied file.
		old_path!: string
		status!:   #FileStatus
		binary!:   bool
		mode!:     string
		old_mode!: string
		// It was too large to read, so added and removed are empty.
		too_large!: bool
		// The base's linguist attributes. A lock file is generated.
		generated!: bool
		vendored!:  bool
		// Its bytes, as the change leaves it.
		size!: #Count
		// The owners of path and of old_path by the base's CODEOWNERS, such as @ann and @acme/payments.
		owners!: [...string]
		old_owners!: [...string]
		added!: [...#InputLine]
		removed!: [...#InputLine]
	}]
	commits!: [...#Commit]
	// Changed files that no model or person said they read.
	uncovered!: [...string]
	// The change touches .reviewctl.
	edits_policy!: bool
	// Why the change's own policy would not load or run.
	policy_error!: string
	// Why the base's policy would not load or run, so that its rules are left out.
	base_policy_error!: string
}

#InputComment: {
	author!:     string
	permission!: #Permission
	body!:       string
}

#InputPull: {
	// False without --pull or --pr.
	known!:  bool
	number!: #Count
	title!:  string
	body!:   string
	author!: string
	draft!:  bool
	labels!: [...{
		name!:       string
		by!:         string
		permission!: #Permission
	}]
	approvals!: [...{
		author!:     string
		permission!: #Permission
		state!:      "approved" | "changes-requested"
		head!:       string
		// The author's teams, such as @acme/payments, where the forge tells.
		teams!: [...string]
	}]
	threads!: [...{
		id!:          string
		path!:        string
		line!:        #Count
		resolved!:    bool
		resolved_by!: string
		outdated!:    bool
		// Who started it.
		author!:     string
		permission!: #Permission
		comments!: [...#InputComment]
	}]
	comments!: [...#InputComment]
	// What the forge could not tell, and that may hide a blocker.
	doubts!: [...{
		kind!:        "ledger-lost" | "newer-blockers" | "permissions" | "ignored-command"
		detail!:      string
		accepted_by!: string
	}]
}

#InputPlace: {
	path!:      string
	line!:      #Count
	end_line!:  #Count
	side!:      #Side
	quote!:     string
	grounding!: #Grounding
	scope!:     #Scope
}

#InputFacts: {
	// In lower case, however the reviewer wrote it.
	category!:  string & !~"[A-Z]"
	origin!:    "" | #Origin
	impact!:    "" | #Impact
	trigger!:   "" | #Trigger
	recovery!:  "" | #Recovery
	rule!:      string
	withdrawn!: bool
	// A scanner found a secret there.
	secret!: bool
}

#InputFinding: {
	id!:    #ID
	title!: string
	body!:  string
	// As earlier stages left it.
	severity!: #Severity
	status!:   #Status
	// The highest severity that any source gave.
	reported_severity!: #Severity
	#InputFacts

	// The first location's.
	path!:      string
	line!:      #Count
	grounding!: "" | #Grounding
	scope!:     "" | #Scope
	locations!: [...#InputPlace]
	sources!: [...{
		reviewer!:          string
		kind!:              #Kind
		trust!:             #Trust
		id!:                string
		title!:             string
		severity!:          #Severity
		original_severity!: string
		#InputFacts

		// 0 when it was not stated.
		confidence!: number
		suppressed!: string
		// The thread that it names, and how.
		thread!:   string
		relation!: "" | "agreed" | "condition"
		stale!:    bool
		// Its review requests changes, and rates no other finding higher.
		decisive!: bool
		// A hosted bot wrote it, and has marked it as addressed.
		bot!:       bool
		addressed!: bool
		locations!: [...#InputPlace]
	}]
	assessments!: [...{
		reviewer!: string
		trust!:    #Trust
		// The status of the review that holds it.
		status!:   #InputStatus
		result!:   #Result
		severity!: "" | #Severity
		reason!:   string
		// One of its quotes is really in the code, as the change leaves it.
		grounded!: bool
		// It was made in an earlier round.
		earlier!: bool
		// That a careful maintainer would want the finding mended before the merge. It is 1 when it was not stated.
		likelihood!: number
		impact!:     "" | #Impact
		trigger!:    "" | #Trigger
		recovery!:   "" | #Recovery
		origin!:     "" | #Origin
		same_as!:    string
	}]
	history!: {
		// Somebody raised it in this round.
		raised!:       bool
		first_round!:  #Count
		times_raised!: #Count
		// Its status before this round.
		status!: "" | #Status
		// It blocked before this round, or was excused.
		blocked!: bool
		// The highest severity that any source gave it in earlier rounds.
		highest_severity!: "" | #Severity
		// The cited lines changed since it was last raised, by more than comments, white space and wrapping.
		code_changed!: bool
		// Their files changed in any way.
		file_changed!: bool
		// The previous round already saw the cited code.
		seen_before!: bool
	}
	// What people decided about it, oldest first.
	decisions!: [...{
		status!:     "declined" | "deferred" | "fixed" | "open"
		reason!:     string
		by!:         string
		permission!: #Permission
		// That person's teams, where the forge tells.
		teams!: [...string]
		// It was made with `reviewctl resolve`.
		local!: bool
		// It was made by resolving a hosted bot's thread.
		resolved!: bool
		round!:    #Count
		// The finding's reported severity at that time, and what happened since.
		severity!:     #Severity
		code_changed!: bool
		raised_since!: bool
		// The rules that would block or lift the finding if nobody had set it aside. Empty if it would not block.
		blocked_by!: [...{
			rule!:   string
			origin!: "built-in" | "repository" | "organisation"
		}]
	}]
}
