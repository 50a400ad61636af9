package schemas

// Permission is what a person may do in the repository. An empty one means PermissionNone.
type Permission string

// The permissions, highest first.
const (
	PermissionAdmin Permission = "admin"
	PermissionWrite Permission = "write"
	PermissionRead  Permission = "read"
	PermissionNone  Permission = "none"
)

// Pull is a pull request and its discussion.
type Pull struct {
	Schema    string     `json:"schema,omitempty"`
	Number    int        `json:"number,omitempty"`
	URL       string     `json:"url,omitempty"`
	Title     string     `json:"title,omitempty"`
	Body      string     `json:"body,omitempty"`
	Author    string     `json:"author,omitempty"`
	Draft     bool       `json:"draft,omitempty"`
	Head      string     `json:"head,omitempty"`
	Labels    []Label    `json:"labels,omitempty"`
	Approvals []Approval `json:"approvals,omitempty"`
	Threads   []Thread   `json:"threads,omitempty"`
	Comments  []Comment  `json:"comments,omitempty"`
	Reviews   []Comment  `json:"reviews,omitempty"`
	Decisions []Decision `json:"decisions,omitempty"`
	Doubts    []Doubt    `json:"doubts,omitempty"`

	// Target is the branch that it merges into.
	Target     string `json:"target,omitempty"`
	Repository string `json:"repository,omitempty"`
	// Teams holds the teams of those who approved or decided, by login.
	Teams map[string][]string `json:"teams,omitempty"`
}

// The kinds of doubt.
const (
	DoubtLedgerLost     = "ledger-lost"
	DoubtNewerBlockers  = "newer-blockers"
	DoubtPermissions    = "permissions"
	DoubtIgnoredCommand = "ignored-command"
)

// Doubt is something that could not be read on the forge, and that may hide a blocker.
type Doubt struct {
	Kind       string `json:"kind"`
	Detail     string `json:"detail,omitempty"`
	AcceptedBy string `json:"accepted_by,omitempty"`
}

// Label is a label of a pull request, with the person who set it.
type Label struct {
	Name       string     `json:"name"`
	By         string     `json:"by,omitempty"`
	Permission Permission `json:"permission,omitempty"`
}

// Approval is a person's latest review: approved, or changes-requested.
type Approval struct {
	Author     string     `json:"author"`
	Permission Permission `json:"permission,omitempty"`
	State      string     `json:"state,omitempty"`
	Head       string     `json:"head,omitempty"`
}

// Thread is a conversation. Its first comment is by the person who started it.
type Thread struct {
	ID         string    `json:"id"`
	URL        string    `json:"url,omitempty"`
	Path       string    `json:"path,omitempty"`
	Line       int       `json:"line,omitempty"`
	Resolved   bool      `json:"resolved,omitempty"`
	ResolvedBy string    `json:"resolved_by,omitempty"`
	Outdated   bool      `json:"outdated,omitempty"`
	Comments   []Comment `json:"comments"`

	ResolverPermission Permission `json:"resolver_permission,omitempty"`
	// Head is the commit that it was started on, and Cited its place there. Without Cited, Path and Line are meant.
	Head  string    `json:"head,omitempty"`
	Cited *Location `json:"cited,omitempty"`
}

// Account is the type of an account. It is empty where the forge gives none.
type Account string

// The types of account.
const (
	AccountBot    Account = "bot"
	AccountPerson Account = "person"
)

// Comment is what one person or bot wrote.
type Comment struct {
	Author     string     `json:"author"`
	Permission Permission `json:"permission,omitempty"`
	Body       string     `json:"body,omitempty"`
	URL        string     `json:"url,omitempty"`
	Account    Account    `json:"account,omitempty"`
	// Head is the commit that the forge files it under. In a thread, it is the thread's unless set.
	Head string `json:"head,omitempty"`
	// Time is when it was last written, in RFC 3339 and UTC.
	Time string `json:"time,omitempty"`
	// Edited without EditedBy says that it may have been edited, and that the forge does not say by whom.
	Edited   bool   `json:"edited,omitempty"`
	EditedBy string `json:"edited_by,omitempty"`
	// Reply says whether it answers another comment. If it is nil, all but the first of a thread do.
	Reply *bool `json:"reply,omitempty"`
}

// Decision is what a person decided about a finding. In a ledger it has a Round and is trusted; in a pull
// request it has a Comment and a Permission, and policy decides whether it counts.
type Decision struct {
	Finding    string     `json:"finding,omitempty"`
	Status     Status     `json:"status"`
	Reason     string     `json:"reason,omitempty"`
	By         string     `json:"by,omitempty"`
	Permission Permission `json:"permission,omitempty"`
	Comment    string     `json:"comment,omitempty"`
	Round      int        `json:"round,omitempty"`
	// Thread names a hosted bot's thread in place of a Finding. Resolved says that the decision is its resolving.
	Thread   string `json:"thread,omitempty"`
	Resolved bool   `json:"resolved,omitempty"`
}
