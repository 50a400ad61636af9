package schemas

import "strings"

// Config is the file .reviewctl/config.yaml.
type Config struct {
	Schema      string                    `json:"schema,omitempty"`
	Preset      string                    `json:"preset,omitempty"`
	Rules       map[string]map[string]any `json:"rules,omitempty"`
	Quorum      Quorum                    `json:"quorum,omitzero"`
	Reviewers   []ReviewerConfig          `json:"reviewers,omitempty"`
	Waivers     []Waiver                  `json:"waivers,omitempty"`
	Conventions []Convention              `json:"conventions,omitempty"`
	Advisory    []Advisory                `json:"advisory,omitempty"`
	Overrides   []Override                `json:"overrides,omitempty"`
	PanelConfig
}

// Reviewer returns the settings for a reviewer, in any letter case, or none.
func (c Config) Reviewer(name string) (ReviewerConfig, bool) {
	for _, reviewer := range c.Reviewers {
		if strings.EqualFold(reviewer.Name, name) {
			return reviewer, true
		}
	}
	return ReviewerConfig{}, false
}

// Quorum says which reviews a verdict needs. Without Min it needs every review given, and at least one.
type Quorum struct {
	Min      *int     `json:"min,omitempty"`
	Required []string `json:"required,omitempty"`
}

// ReviewerConfig says how to weigh a reviewer, and how to run it.
type ReviewerConfig struct {
	Name   string              `json:"name"`
	Trust  string              `json:"trust,omitempty"`
	Scope  string              `json:"scope,omitempty"`
	Levels map[string]Severity `json:"levels,omitempty"`
	Rules  map[string]Severity `json:"rules,omitempty"`
	// Secrets is nil when it is not set, and empty when none of the tool's rules finds secrets.
	Secrets []string `json:"secrets,omitzero"`
	RunConfig
	BotConfig
}

// Waiver is an exception for one finding, or for a rule's findings under some paths.
type Waiver struct {
	Finding string `json:"finding,omitempty"`
	Rule    string `json:"rule,omitempty"`
	Path    string `json:"path,omitempty"`
	Reason  string `json:"reason"`
	Owner   string `json:"owner"`
	Expires string `json:"expires,omitempty"`
}

// Convention is a rule that needs no Rego. It has one of Forbid, Require and Subject.
type Convention struct {
	ID       string   `json:"id"`
	Message  string   `json:"message"`
	Severity Severity `json:"severity,omitempty"`
	Paths    []string `json:"paths,omitempty"`
	Except   []string `json:"except,omitempty"`
	Forbid   string   `json:"forbid,omitempty"`
	Require  []string `json:"require,omitempty"`
	Subject  string   `json:"subject,omitempty"`
}
