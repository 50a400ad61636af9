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

// Pull is a pull request and its human discussion.
type Pull struct {
	Schema    string     `json:"schema,omitempty"`
	Number    int        `json:"number,omitempty"`
	URL       string     `json:"url,omitempty"`
	Title     string     `json:"title,omitempty"`
	Body      string     `json:"body,omitempty"`
	Author    string     `json:"author,omitempty"`
	Draft     bool       `json:"draft,omitempty"`
	Labels    []Label    `json:"labels,omitempty"`
	Approvals []Approval `json:"approvals,omitempty"`
	Threads   []Thread   `json:"threads,omitempty"`
	Comments  []Comment  `json:"comments,omitempty"`
	Decisions []Decision `json:"decisions,omitempty"`
	Doubts    []Doubt    `json:"doubts,omitempty"`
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
}

// Comment is what one person wrote.
type Comment struct {
	Author     string     `json:"author"`
	Permission Permission `json:"permission,omitempty"`
	Body       string     `json:"body,omitempty"`
}

// Decision is what a person decided about a finding. In a ledger it has a Round and is trusted; in a pull
// request it has a Comment and a Permission, and policy decides whether it counts.
type Decision struct {
	Finding    string     `json:"finding"`
	Status     Status     `json:"status"`
	Reason     string     `json:"reason,omitempty"`
	By         string     `json:"by,omitempty"`
	Permission Permission `json:"permission,omitempty"`
	Comment    string     `json:"comment,omitempty"`
	Round      int        `json:"round,omitempty"`
}
