package schemas

// The settings that all reviewers of `reviewctl review` share.
#PanelConfig: {
	sandbox?: "auto" | "required" | "off"
}

// How `reviewctl review` runs one reviewer.
#RunConfig: {
	adapter?: "claude" | "codex" | "gemini" | "opencode" | "anthropic" | "openai" | "command"
	model?:   #Name
	effort?:  #Name
	timeout?: #Name
	command?: [...string]
}
