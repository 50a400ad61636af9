package schemas

import "list"

#RuleID: string & =~"^[a-z_][a-z0-9_]*\\.[a-z_][a-z0-9_]*$"               @expect("a rule id, such as gate.important")
#Date:   string & =~"^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$" @expect("a date, such as 2026-12-31")

// The file .reviewctl/config.yaml.
#Config: {
	// The version of this format.
	schema?: "reviewctl/config/v1"
	// A set of defaults for the rules' parameters. Strict unless set.
	preset?: #Preset
	// Switches and parameters, by rule id.
	rules?: #RuleSettings
	// The reviews that a change needs before it can pass.
	quorum?: #Quorum
	// Rules that run without blocking.
	advisory?: [...#Advisory]
	// Settings for some paths or target branches. A later one wins.
	overrides?: [...#Override]
	// Whose reviews are expected, how each is weighed, and how it is run.
	reviewers?: [...#ReviewerConfig]
	// Findings that are excused.
	waivers?: [...#Waiver]
	// Rules that need no Rego.
	conventions?: [...#Convention]
	#PanelConfig
}

#Preset: "strict" | "balanced" | "lenient"

#RuleSettings: [string]: {
	// Whether the rule runs. The other keys are the rule's parameters.
	enabled?: bool
	...
}

#Quorum: {
	// How many reviewers must complete. Without it, every review given must, and at least one.
	min?: #Count
	// Reviewers that must complete, by name.
	required?: [...#Name]
}

// A rule that runs, and says what it would block, but blocks nothing.
#Advisory: {
	// The id of a rule or of a convention, or "*" for the whole gate.
	rule!: #Name
	// The last day on which it is advisory.
	until?: #Date
}

// It has paths, branches or both.
#Override: {
	// Globs for the files whose findings it applies to.
	paths?: [...#Path] & list.MinItems(1)
	// Globs for the target branch, such as release/*.
	branches?: [...#Path] & list.MinItems(1)
	// The preset to use there.
	preset?: #Preset
	// The switches and parameters to use there.
	rules?: #RuleSettings
	// The quorum to use there.
	quorum?: #Quorum
	// The rules that do not block there.
	advisory?: [...#Advisory]
}

#ReviewerConfig: {
	// The name in reports. A review that comes as a file has it too, or is named after its file.
	name!: #Name
	// What only reviewers of low trust raised goes down one level.
	trust?: "normal" | "low"
	// Where a tool's results count. With new, a result counts on added lines, and anywhere if the tool did not find it on the base.
	scope?: "added" | "hunk" | "file" | "all" | "new"
	// Globs for the ids of a tool's rules that find secrets. They replace what is known of the tool.
	secrets?: [...#Name]
	// Our severity for each of the reviewer's own words, such as warning: important.
	levels?: [string]: #Severity
	// Our severity for each of a tool's rules. It beats levels.
	rules?: [string]: #Severity
	#RunConfig
	#BotConfig
}

// An exception for one finding, or for a rule's findings under some paths.
#Waiver: {
	// A finding's id.
	finding?: #Name
	// The id of the policy rule or linter rule that raised the finding.
	rule?: #Name
	// A glob. Every location of the finding must match it.
	path?: #Path
	// Why the finding is acceptable.
	reason!: #Title
	// Who answers for the waiver.
	owner!: #Title
	// The last day on which the waiver holds.
	expires?: #Date
}

// A convention that needs no Rego. It has one of forbid, require and subject.
#Convention: {
	// Its findings have the rule id conventions.<id>.
	id!: string & =~"^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$" @expect("up to 100 letters, digits, hyphens and underscores")
	// The title of its findings.
	message!: #Title
	// Important unless set.
	severity?: #Severity
	// Globs for the files that it applies to. All files unless set.
	paths?: [...#Path]
	// Globs for files that it leaves alone.
	except?: [...#Path]
	// A regular expression that no added line may match.
	forbid?: #Path
	// Globs, one of which must change whenever a file under paths does.
	require?: [...#Path]
	// A regular expression that every commit subject must match.
	subject?: #Path
}
