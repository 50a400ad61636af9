package schemas

// What a rule sees as `input`. Every field always exists: what is unknown is "", 0, false or [].
#Input: {
	// The step that is being decided. Each set of a rule is read in one stage.
	stage!: "raise" | "calibrate" | "gate"
	// Today's date, as YYYY-MM-DD.
	now!: #Date
	// The round, from 1.
	round!: #Count
	// Each rule's parameters, by rule id.
	params!: {...}
	// The parts of the config that the built-in rules apply.
	config!: #InputConfig
	// The diff and its commits.
	change!: #InputChange
	// The pull request and its discussion.
	pull!: #InputPull
	// Which added lines the tests reached.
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
		name!:  string
		kind!:  #Kind
		trust!: #Trust
		// How far its reviews got. Stale means that they are of another commit.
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
	// The number of the line: after the change if it is added, and before it if it is removed.
	line!: #Count
	// The line, without its line ending.
	text!: string
}

// A file's text in UTF-8 with LF line endings. A file that the change deletes is listed too.
#InputText: {
	// The text as the change leaves it.
	text!: string
	// The text before the change. A renamed file has it under its new path.
	base_text!: string
	// The file is there after the change.
	exists!: bool
	// It was there before the change.
	base_exists!: bool
	// The change touches it.
	changed!: bool
	// It is not text, so both texts are empty.
	binary!: bool
	// A text is missing: the file is too large, is a link, or is not what the patch leaves.
	unread!: bool
}

#InputChange: {
	// False under --no-change.
	known!: bool
	// The commit of the base.
	base!: string
	// The commit that is judged.
	head!: string
	// The branch that the change merges into.
	target!: string
	// The repository's name, such as acme/shop.
	repository!: string
	// False for a patch, which has no base and so no CODEOWNERS.
	owners_known!: bool
	// The files in any rule's input.files that are unread.
	unread!: [...string]
	// The changed files.
	files!: [...{
		// The path from the root of the repository.
		path!: string
		// The path before the change. It differs for a renamed or copied file.
		old_path!: string
		status!:   #FileStatus
		// It is not text, so added and removed are empty.
		binary!: bool
		// Git's mode after the change, such as 100755, where the diff states one.
		mode!: string
		// The mode before the change.
		old_mode!: string
		// It was too large to read, so added and removed are empty.
		too_large!: bool
		// The base marks it as linguist-generated, or it is a lock file.
		generated!: bool
		// The base marks it as linguist-vendored.
		vendored!: bool
		// Its bytes, as the change leaves it.
		size!: #Count
		// The owners of path by the base's CODEOWNERS, such as @ann and @acme/payments.
		owners!: [...string]
		// The owners of old_path.
		old_owners!: [...string]
		// The lines that the change adds.
		added!: [...#InputLine]
		// The lines that it removes.
		removed!: [...#InputLine]
	}]
	// The change's own commits.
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
	// The login of the person who opened it.
	author!: string
	draft!:  bool
	labels!: [...{
		name!: string
		// Who set the label.
		by!: string
		// That person's access to the repository.
		permission!: #Permission
	}]
	// People's approvals and requests for changes.
	approvals!: [...{
		author!:     string
		permission!: #Permission
		state!:      "approved" | "changes-requested"
		// The commit that the person judged.
		head!: string
		// The author's teams, such as @acme/payments, where the forge tells.
		teams!: [...string]
	}]
	// The conversations on lines of code.
	threads!: [...{
		id!:       string
		path!:     string
		line!:     #Count
		resolved!: bool
		// Who resolved it, where the forge tells.
		resolved_by!: string
		// Its code has changed since it was started.
		outdated!: bool
		// Who started it.
		author!: string
		// That person's access to the repository.
		permission!: #Permission
		// Its comments, oldest first.
		comments!: [...#InputComment]
	}]
	// The comments that belong to no thread.
	comments!: [...#InputComment]
	// What the forge could not tell, and that may hide a blocker.
	doubts!: [...{
		kind!: "ledger-lost" | "newer-blockers" | "permissions" | "ignored-command"
		// The cause, in words.
		detail!: string
		// The maintainer who accepted the doubt, if any.
		accepted_by!: string
	}]
}

#InputPlace: {
	path!: string
	// The first line, counted from 1. It is 0 for a whole file.
	line!:     #Count
	end_line!: #Count
	// Old means the file as it was before the change.
	side!: #Side
	// The code that the reviewer quoted.
	quote!: string
	// What the check against the code found.
	grounding!: #Grounding
	// How near the place is to the change.
	scope!: #Scope
}

#InputFacts: {
	// A free word such as security. It is in lower case, however the reviewer wrote it.
	category!: string & !~"[A-Z]"
	// Whether the change broke this, left it out, could be better, or found it that way.
	origin!: "" | #Origin
	// The worst thing that happens when the issue strikes.
	impact!: "" | #Impact
	// How often it strikes.
	trigger!: "" | #Trigger
	// What it takes to undo the harm.
	recovery!: "" | #Recovery
	// The id of the linter's or the policy's rule that raised it.
	rule!: string
	// The reviewer no longer stands by it.
	withdrawn!: bool
	// A scanner found a secret there.
	secret!: bool
}

#InputFinding: {
	// What a rule's result names in its field finding.
	id!:    #ID
	title!: string
	body!:  string
	// The severity as earlier stages left it.
	severity!: #Severity
	// Only an open finding can block.
	status!: #Status
	// The highest severity that any source gave.
	reported_severity!: #Severity
	#InputFacts

	// The first location's path.
	path!: string
	// The first location's line.
	line!: #Count
	// What the check of the first location found.
	grounding!: "" | #Grounding
	// How near the first location is to the change.
	scope!: "" | #Scope
	// The places that its sources cite.
	locations!: [...#InputPlace]
	// Each reviewer's own account of it.
	sources!: [...{
		reviewer!: string
		kind!:     #Kind
		trust!:    #Trust
		// The reviewer's own name for the finding.
		id!:       string
		title!:    string
		severity!: #Severity
		// The reviewer's word for the severity, if it is not ours.
		original_severity!: string
		#InputFacts

		// 0 when it was not stated.
		confidence!: number
		// Why the tool itself suppressed the result.
		suppressed!: string
		// The thread of the pull request that it names.
		thread!: string
		// Agreed: the author accepted the point in that thread. Condition: an approval depends on it.
		relation!: "" | "agreed" | "condition"
		// Its review is of another commit.
		stale!: bool
		// Its review requests changes, and rates no other finding higher.
		decisive!: bool
		// A hosted bot wrote it.
		bot!: bool
		// The hosted bot that wrote it has marked it as addressed.
		addressed!: bool
		locations!: [...#InputPlace]
	}]
	// What examiners made of it.
	assessments!: [...{
		reviewer!: string
		trust!:    #Trust
		// The status of the review that holds it.
		status!: #InputStatus
		result!: #Result
		// The right severity, if the result is overstated.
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
		// Another finding that the examiner calls the same issue.
		same_as!: string
	}]
	// What the ledger says of it.
	history!: {
		// Somebody raised it in this round.
		raised!: bool
		// The round in which it was first raised.
		first_round!: #Count
		// In how many rounds it was raised.
		times_raised!: #Count
		// Its status before this round.
		status!: "" | #Status
		// It blocked before this round, or was excused.
		blocked!: bool
		// The highest severity that any source gave it in earlier rounds.
		highest_severity!: "" | #Severity
		// The cited lines changed since it was last raised, by more than comments, white space and wrapping.
		code_changed!: bool
		// Their files changed in any way. For a failed test or build, or a tool's result outside the changed files, any file counts.
		file_changed!: bool
		// The previous round already saw the cited code.
		seen_before!: bool
	}
	// What people decided about it, oldest first.
	decisions!: [...{
		status!: "declined" | "deferred" | "fixed" | "open"
		reason!: string
		// Who decided.
		by!:         string
		permission!: #Permission
		// That person's teams, where the forge tells.
		teams!: [...string]
		// It was made with `reviewctl resolve`.
		local!: bool
		// It was made by resolving a hosted bot's thread.
		resolved!: bool
		// The latest round at that time.
		round!: #Count
		// The finding's reported severity at that time.
		severity!: #Severity
		// The cited code has changed since the decision.
		code_changed!: bool
		// A reviewer has raised it again since the decision.
		raised_since!: bool
		// The rules that would block the finding, or raise its severity, if nobody had set it aside. Empty if it would not block.
		blocked_by!: [...{
			rule!:   string
			origin!: "built-in" | "repository" | "organisation"
		}]
	}]
}
