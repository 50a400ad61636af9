package schemas

// PanelConfig holds the settings that all reviewers of `reviewctl review` share.
type PanelConfig struct {
	Sandbox string `json:"sandbox,omitempty"`
}

// RunConfig says how `reviewctl review` runs one reviewer.
type RunConfig struct {
	Adapter string   `json:"adapter,omitempty"`
	Model   string   `json:"model,omitempty"`
	Effort  string   `json:"effort,omitempty"`
	Timeout string   `json:"timeout,omitempty"`
	Command []string `json:"command,omitempty"`
}
