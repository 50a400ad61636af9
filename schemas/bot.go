package schemas

// BotConfig makes a reviewer a hosted bot: what it wrote on the pull request is its review.
type BotConfig struct {
	Bot      string      `json:"bot,omitempty"`
	Accounts []string    `json:"accounts,omitempty"`
	Profile  *BotProfile `json:"profile,omitempty"`
}

// BotProfile says how one bot writes. Its lists of text are regular expressions, apart from Logins; bot.cue says what
// each finds. In an override, a nil list keeps the built-in one and an empty list clears it.
type BotProfile struct {
	Logins []string `json:"logins,omitzero"`
	Rerun  string   `json:"rerun,omitempty"`

	Strip  []string `json:"strip,omitzero"`
	Hide   []string `json:"hide,omitzero"`
	Ignore []string `json:"ignore,omitzero"`

	Refused    []string `json:"refused,omitzero"`
	Running    []string `json:"running,omitzero"`
	Finished   []string `json:"finished,omitzero"`
	Commit     []string `json:"commit,omitzero"`
	InlineOnly *bool    `json:"inline_only,omitempty"`

	Fields    []string            `json:"fields,omitzero"`
	Places    []string            `json:"places,omitzero"`
	Addressed []string            `json:"addressed,omitzero"`
	Levels    map[string]BotLevel `json:"levels,omitzero"`

	Section []string `json:"section,omitzero"`
	File    []string `json:"file,omitzero"`
	Item    []string `json:"item,omitzero"`
	End     []string `json:"end,omitzero"`
}

// BotLevel is what one of a bot's words or signs means. Name is the word that policy sees in place of a sign.
type BotLevel struct {
	Severity Severity `json:"severity"`
	Name     string   `json:"name,omitempty"`
	Origin   string   `json:"origin,omitempty"`
}

// Posted says where a hosted bot made a finding. Key tells it from the bot's other findings, from run to run. Its
// locations are in the commit Head, and Anchors hold their code there. The engine sets Earlier and CodeChanged.
type Posted struct {
	Key         string   `json:"key"`
	Thread      string   `json:"thread,omitempty"`
	URL         string   `json:"url,omitempty"`
	Head        string   `json:"head,omitempty"`
	Addressed   bool     `json:"addressed,omitempty"`
	Anchors     []Anchor `json:"anchors,omitempty"`
	Earlier     bool     `json:"earlier,omitempty"`
	CodeChanged bool     `json:"code_changed,omitempty"`
}
