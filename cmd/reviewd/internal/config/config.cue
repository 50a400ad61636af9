// These definitions are compiled after those of a repository's config, which give #ReviewerConfig, #Name and #Path.

#Duration: string & =~"^([0-9]+(ms|s|m|h))+$" @expect("a duration such as 90s, 50m or 720h")
#Size:     string & =~"^[1-9][0-9]{0,6}(MiB|GiB)$" @expect("a size such as 512MiB or 4GiB")
#URL:      string & =~"^https?://[^/?#\\s]+(/[^?#\\s]*)?$" @expect("an http or https URL")
#Repo:     string & =~"^([A-Za-z0-9._-]+/)+([A-Za-z0-9._-]+|\\*)$" @expect("owner/name or owner/*")

// The file reviewd.yaml. Secrets come from the environment.
#Reviewd: {
	// The address to listen on. It is 127.0.0.1:8080 unless set.
	listen?: #Name
	// Where people reach the bot. The links to reports start with it.
	public_url?: #URL
	// The folder for the SQLite file and the checkouts.
	data_dir?: #Path
	// An SQLite file or a PostgreSQL URL.
	database?: #Path
	forge!: {
		kind!: "github" | "gitlab" | "forgejo" | "gitea"
		// The forge's web address. It is https://github.com or https://gitlab.com for those kinds, unless set.
		url?: #URL
		// The id of a GitHub App, to use in place of a token.
		app_id?: int & >0
		// The name of the commit status.
		status_context?: #Name
	}
	// The repositories that the bot serves.
	repositories!: [...#Repo]
	// The events that start a review with no command.
	review_on?: [..."open" | "push"]
	// Whether those events count on a draft.
	review_drafts?: bool
	// Whose events those must be.
	review_for?: "anyone" | "writers"
	// Every reviewer that the bot can run. With an empty list, it judges only what hosted bots write.
	reviewers!: [...#ReviewerConfig]
	// The reviewers of a repository that chooses none. All of them unless set.
	default_reviewers?: [...#Name]
	// Whether model reviewers check each other's blockers. True unless set.
	cross_examine?: bool
	// A folder or OPA bundle that applies to every repository.
	org_policy?: #Path
	// What one reviewer may use.
	sandbox?: {
		memory?:    #Size
		disk?:      #Size
		processes?: int & >=16 & <=100000
		// Hosts that reviewers may reach besides their model's, such as package registries.
		hosts?: [...#Name]
		// Absolute paths that reviewers may read besides the system's tools.
		mounts?: [...#Path]
	}
	// What the process that runs a repository's policy may use.
	policy_memory?: #Size
	timeouts?: {
		reviewer?: #Duration
		job?:      #Duration
		recovery?: #Duration
		// How long an instance may be silent before its jobs are taken over.
		lease?: #Duration
		// How long running jobs get to finish when the bot is stopped.
		shutdown?: #Duration
	}
	// How many reviews one instance runs at once.
	workers?: int & >=1 & <=256
	// How long jobs, reviews and reports are kept.
	retention?: #Duration
	log_level?: "debug" | "info" | "warn" | "error"
}
