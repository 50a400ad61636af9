package schemas

#Variable: string & =~"^[A-Za-z_][A-Za-z0-9_]*$"

// The settings that all reviewers of `reviewctl review` share.
#PanelConfig: {
	// Auto uses bubblewrap where it works. Required refuses to run without it.
	sandbox?: "auto" | "required" | "off"
	// Whether model reviewers check each other's blockers. True unless set.
	cross_examine?: bool
}

// How `reviewctl review` runs one reviewer.
#RunConfig: {
	// One of claude, codex, gemini, opencode, anthropic, openai and command, or one that a custom binary registers.
	adapter?: #Name
	// The vendor's name for the model.
	model?: #Name
	// How hard the model thinks, in the vendor's words, such as high.
	effort?: #Name
	// An examiner checks the blockers of others. A transcriber turns their unreadable answers into reviews. Neither reviews.
	role?: "reviewer" | "examiner" | "transcriber"
	// A duration such as 90s or 20m.
	timeout?: #Name
	// The program and its arguments. For an agent, it takes the place of the CLI's name.
	command?: [...string]
	// The model's endpoint.
	base_url?: #Path
	// The environment variable that holds the model's key.
	api_key_env?: #Variable
	// Further HTTP headers for the model's endpoint. ${NAME} in a value stands for that environment variable.
	headers?: [string]: string
	// The API that the openai adapter speaks. Unless set, it is chat, or responses if the server asks for that.
	api?: "chat" | "responses"
	// Ask only about the files that changed since the reviewer's last complete round in the ledger.
	incremental?: bool
	// Hand the agent a copy of the user's own login to its CLI.
	login?: bool
	// Further environment variables that the program gets.
	env?: [...#Variable]
	// Further absolute paths that the program may read in the sandbox.
	mounts?: [...#Path]
	// The template of the prompt, in .reviewctl. It is prompt.md, or cross-examine.md for an examiner, unless set.
	prompt?: #Path
	// What a command prints. It is detected unless set.
	format?: #Name
	// The exit codes with which a command has run to its end. Only 0 unless set.
	exit_codes?: [...int & >=0 & <=255]
	// Globs for files that are restored from the base before the reviewer starts.
	trusted_files?: [...#Path]
	// Globs. The reviewer is asked about these files only, and skipped when none of them changes.
	paths?: [...#Path]
	// What one review may cost. The review fails when the diff alone would cost more.
	budget?: {
		// The most tokens.
		tokens?: int & >0
		// The most US dollars.
		usd?: number & >0
	}
	// US dollars for a million tokens, where the reviewer does not report its cost.
	price?: {
		// The price of the prompt.
		input?: number & >=0
		// The price of the answer.
		output?: number & >=0
	}
	// How many tokens one HTTP request may hold. A larger change is split.
	context_tokens?: int & >=4000 & <=10000000
	// How many tokens one HTTP answer may hold.
	max_output_tokens?: int & >0 & <=10000000
	// The name under which an OpenAI-compatible server wants max_output_tokens.
	max_tokens_field?: "max_tokens" | "max_completion_tokens"
	// How often a failed request is sent again, where the vendor's rules allow it. 2 unless set.
	retries?: int & >=0 & <=10
}
