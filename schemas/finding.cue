package schemas

import (
	"list"
	"strings"
)

#Severity: "critical" | "important" | "suggestion"
#Kind:     "model" | "tool" | "human" | "policy"
#Origin:   "regression" | "gap" | "enhancement" | "pre-existing"
#Impact:   "data-loss" | "security" | "crash" | "wrong-result" | "degraded" | "test-gap" | "maintenance"
#Trigger:  "always" | "common" | "uncommon" | "misconfiguration"
#Recovery: "none" | "manual" | "one-step" | "automatic"
#Side:     "new" | "old"

#Name:  string & strings.MinRunes(1) & strings.MaxRunes(300)
#Title: string & =~"\\S" & strings.MaxRunes(300) @expect("text that is not blank")
#Text:  string & strings.MaxRunes(65536)         @bytes(65536)
#Path:  string & strings.MinRunes(1) & strings.MaxRunes(4096)
#Count: int & >=0
#Line:  int & >=0 & <=1000000000

// One issue, as one reviewer states it.
#Finding: {
	// The reviewer's own name for the finding, such as I1.
	id?: string & strings.MaxRunes(300)
	// The issue in one line.
	title!: #Title
	// The explanation, in Markdown.
	body?:     #Text
	severity!: #Severity
	// The reviewer's word for the severity, when it uses another scale.
	original_severity?: #Name
	locations?: [...#Location] & list.MaxItems(50)
	// A free word, such as correctness or security.
	category?: #Name
	// Whether the change broke this, left it out, could be better, or found it that way.
	origin?:     #Origin
	confidence?: number & >=0 & <=1
	// The worst thing that happens when the issue strikes.
	impact?: #Impact
	// How often it strikes. Uncommon needs a rare event or a non-default set-up.
	trigger?: #Trigger
	// What it takes to undo the harm.
	recovery?: #Recovery
	// The reviewer no longer stands by the finding.
	withdrawn?: bool
	fix?:       #Fix
	// The linter's or the policy's rule id.
	rule?: #Name
	// A scanner found a secret at the locations, whose lines are then masked.
	secret?: bool
	// A page that explains the rule.
	url?: #Path
	// Why the tool itself suppressed the result.
	suppressed?: #Text
	thread?:     #ThreadClaim
	posted?:     #Posted
}

// A place in the code.
#Location: {
	path!: #Path
	// The first line, counted from 1. Without it, the whole file is meant.
	line?:     #Line
	end_line?: #Line
	// Old means the file as it was before the change.
	side?: #Side
	// The cited code, word for word.
	quote?: #Text
}

#Fix: {
	// What to do, in words.
	text?: #Text
	// The fix as a unified diff.
	diff?: #Text
	// The text that takes the place of the first location's whole lines.
	replacement?: #Text
}

// A thread of the pull request that bears on a finding.
#ThreadClaim: {
	id!: #Name
	// Agreed: the author accepted the point. Condition: an approval depends on it.
	relation!: "agreed" | "condition"
}
