package schemas

// Tests of a policy that need no Rego, by name. Each is a small change with the verdict that it must get.
#Scenario: {
	[string]: {
		// The text of the files before the change, by path.
		base?: [string]: string
		// The files that the change writes. Null deletes one.
		files?: [string]: string | null
		// The message of the change's commit.
		commit?: string
		// The branch that it merges into. It is main unless set.
		target?: string
		// What one reviewer found. Without reviews, the rest of the quorum finds nothing.
		findings?: [...#Finding]
		reviews?: [...#Review]
		// An approval with no head is of the change's head.
		pull?: #Pull
		// Today unless set.
		now?:     #Date
		verdict!: #Verdict
		// Rules that must have raised or changed a finding, or given a reason or a notice.
		rules?: [...string]
	} @expect("a scenario under its name, such as \"a leak blocks\": {files: ..., verdict: ...}")
}
