package schemas

import "list"

#ReviewStatus: "complete" | "partial" | "failed" | "skipped"
#Result:       "confirmed" | "overstated" | "refuted" | "fixed"
#Section:      "concern" | "strength" | "testing" | "documentation" | "commits" | "limitation" | "feedback" | "context"

// What one reviewer found in one change.
#Review: {
	schema?: "reviewctl/review/v1"
	reviewer!: {
		// Reviews with one name are passes of one reviewer.
		name!:   #Name
		kind?:   #Kind
		model?:  #Name
		effort?: #Name
		// A hash of an incremental reviewer's prompt and settings, and of the merge base. Of a hosted bot, it is a
		// hash of the text in which it finished.
		setup?: #Name
	}
	status?: #ReviewStatus
	// A cross-examination only assesses other reviews, and does not count towards the quorum.
	// Nor does a measurement, which only holds test_coverage.
	purpose?: "review" | "cross-examination" | "measurement"
	// The commit that was reviewed.
	head?:    #Name
	summary?: #Text
	// The reviewer's own verdict.
	verdict?: "approve" | "request-changes"
	findings!: [...#Finding]
	assessments?: [...#Assessment] & list.MaxItems(10000)
	coverage?: [...#Coverage] & list.MaxItems(100000)
	notes?: [...#Note] & list.MaxItems(1000)
	usage?: #Usage
	// What the same tool found before the change.
	baseline?: {
		findings?: [...#Finding]
		// Why the tool's report on the base cannot be used.
		problem?: string
	}
	// The lines that tests reached, and those that they could have and did not.
	test_coverage?: [...{
		path!: #Path
		reached?: [...#Line]
		missed?: [...#Line]
	}]
	// The profile of the hosted bot whose comments it was read from.
	bot?: #Name
	// A hash of the code, the prompt and the settings, by which `reviewctl review` finds it in a ledger.
	input_hash?: #Name
	// It covers only what changed since this round, so it counts only with that ledger.
	since_round?: #Count
	// The file that the review was read from.
	file?: #Path
	// Why the review is not complete.
	problems?: [...#Problem]
}

// One reviewer's judgement of another's finding, or of an earlier round's.
#Assessment: {
	// The finding's id in the report, or REVIEWER/ID as its reviewer named it.
	finding!: #Name
	result!:  #Result
	// The right severity of an overstated finding.
	severity?: #Severity @when(result=overstated)
	reason?:   #Text
	// The evidence. Every result but confirmed needs a quote that is really there.
	locations?: [...#Location] & list.MaxItems(50)
	#Examined
	if result == "overstated" {
		severity!: _
	}
}

// What an examiner states about a finding.
#Examined: {
	// How likely it is that a careful maintainer would want it mended before the merge.
	likelihood?: number & >=0 & <=1
	impact?:     #Impact
	trigger?:    #Trigger
	recovery?:   #Recovery
	origin?:     #Origin
	// Another finding that is the same issue in other words.
	same_as?: #Name
}

#Coverage: {
	path!:   #Path
	status!: "reviewed" | "partial" | "skipped"
	note?:   #Text
}

#Note: {
	section!: #Section
	text!:    #Text
}

#Usage: {
	seconds?:       number & >=0
	tool_calls?:    #Count
	input_tokens?:  #Count
	output_tokens?: #Count
	cost_usd?:      number & >=0
}

// A fault in a document.
#Problem: {
	file?:    string
	line?:    #Count
	field?:   string
	message!: string
	// A finding could not be read because of it.
	lost_finding?: bool
}
