package schemas

// PanelConfig holds the settings that all reviewers of `reviewctl review` share.
type PanelConfig struct {
	Sandbox      string `json:"sandbox,omitempty"`
	CrossExamine *bool  `json:"cross_examine,omitempty"`
}

// The roles of models that do not review. One checks the blockers of others, and one turns their unreadable answers
// into reviews.
const (
	Examiner    = "examiner"
	Transcriber = "transcriber"
)

// RunConfig says how `reviewctl review` runs one reviewer.
type RunConfig struct {
	Adapter         string            `json:"adapter,omitempty"`
	Model           string            `json:"model,omitempty"`
	Effort          string            `json:"effort,omitempty"`
	Role            string            `json:"role,omitempty"`
	Timeout         string            `json:"timeout,omitempty"`
	Command         []string          `json:"command,omitempty"`
	BaseURL         string            `json:"base_url,omitempty"`
	APIKeyEnv       string            `json:"api_key_env,omitempty"`
	Headers         map[string]string `json:"headers,omitempty"`
	API             string            `json:"api,omitempty"`
	Incremental     bool              `json:"incremental,omitempty"`
	Login           bool              `json:"login,omitempty"`
	Env             []string          `json:"env,omitempty"`
	Mounts          []string          `json:"mounts,omitempty"`
	Prompt          string            `json:"prompt,omitempty"`
	Format          string            `json:"format,omitempty"`
	ExitCodes       []int             `json:"exit_codes,omitempty"`
	TrustedFiles    []string          `json:"trusted_files,omitempty"`
	Paths           []string          `json:"paths,omitempty"`
	Budget          Budget            `json:"budget,omitzero"`
	Price           Price             `json:"price,omitzero"`
	ContextTokens   int               `json:"context_tokens,omitempty"`
	MaxOutputTokens int               `json:"max_output_tokens,omitempty"`
	MaxTokensField  string            `json:"max_tokens_field,omitempty"`
	Retries         *int              `json:"retries,omitempty"`
}

// Reviews reports whether the role is to review.
func (c RunConfig) Reviews() bool { return c.Role != Examiner && c.Role != Transcriber }

// Budget is what one review may cost. Zero means no limit.
type Budget struct {
	Tokens int     `json:"tokens,omitempty"`
	USD    float64 `json:"usd,omitempty"`
}

// Price is in US dollars for a million tokens.
type Price struct {
	Input  float64 `json:"input,omitempty"`
	Output float64 `json:"output,omitempty"`
}
