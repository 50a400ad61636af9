package schemas

// Advisory lets a rule, or with "*" the whole gate, run without blocking. Until is its last such day, if it has one.
type Advisory struct {
	Rule  string `json:"rule"`
	Until string `json:"until,omitempty"`
}

// Override holds the settings for some paths, for some target branches, or for both at once.
type Override struct {
	Paths    []string                  `json:"paths,omitempty"`
	Branches []string                  `json:"branches,omitempty"`
	Preset   string                    `json:"preset,omitempty"`
	Rules    map[string]map[string]any `json:"rules,omitempty"`
	Quorum   Quorum                    `json:"quorum,omitzero"`
	Advisory []Advisory                `json:"advisory,omitempty"`
}

// WouldBlock marks a finding that blocks nothing only because a rule is advisory. From is the first day on which it
// will block, if there is one.
type WouldBlock struct {
	Rule string `json:"rule"`
	From string `json:"from,omitempty"`
}

// Sentence says that the rule is advisory, and from when it would block what is named.
func (w WouldBlock) Sentence(what string) string {
	if w.From == "" {
		return w.Rule + " is advisory, and would block " + what
	}
	return w.Rule + " is advisory, and would block " + what + " from " + w.From
}
