// Package forge is what reviewctl needs of the server that holds a pull request. Its subpackages speak to
// real ones. They translate and never decide: what to publish, and when to try a write again, is up to the caller.
package forge

import (
	"context"
	"time"

	"github.com/reviewctl/reviewctl/schemas"
)

// Forge is one pull request. Reads are retried; a write is sent once. It is not safe for concurrent use.
type Forge interface {
	Reader
	Writer
}

// Reader reads a pull request. Lists are whole and oldest first.
type Reader interface {
	// Self is the login of the token's account. Some tokens may not ask.
	Self(ctx context.Context) (string, error)
	Pull(ctx context.Context) (Pull, error)
	// Labellers gives the login that last set each label.
	Labellers(ctx context.Context) (map[string]string, error)
	// Commits lists the last n commits of the pull request, whose head this is.
	Commits(ctx context.Context, head string, n int) ([]string, error)
	// Comments lists the comments that belong to no thread.
	Comments(ctx context.Context) ([]Comment, error)
	Reviews(ctx context.Context) ([]Review, []Thread, error)
	// Editor is the login that last edited a comment, or "" if the forge does not say.
	Editor(ctx context.Context, c Comment) (string, error)
	Permission(ctx context.Context, login string) (schemas.Permission, error)
	// Statuses lists a commit's statuses of that name. Only the last is in force.
	Statuses(ctx context.Context, commit, name string) ([]Status, error)
	// Suggestions says whether the forge can apply a suggestion block.
	Suggestions() bool
}

// Writer changes a pull request.
type Writer interface {
	// SetStatus returns the login to which the forge credits the status.
	SetStatus(ctx context.Context, commit string, s Status) (string, error)
	AddComment(ctx context.Context, body string) (Comment, error)
	EditComment(ctx context.Context, c Comment, body string) error
	DeleteComment(ctx context.Context, c Comment) error
	// DraftReview makes a pending review, which only its author sees. A forge that would show it to everyone is
	// sent nothing, and the review then has no ID.
	DraftReview(ctx context.Context, commit, body string, comments []Inline) (Review, error)
	// SubmitReview publishes a draft. If that has no ID, a failure can leave part of it behind as a pending review.
	SubmitReview(ctx context.Context, r Review) error
	// RemoveReview deletes a pending review, or a submitted one that has no comments left. A forge that
	// cannot delete the latter hides it and replaces its body with the note.
	RemoveReview(ctx context.Context, r Review, note string) error
	// Resolve opens or closes a thread, or returns errors.ErrUnsupported.
	Resolve(ctx context.Context, t Thread, resolved bool) error
}

// Pull is a pull request without its discussion.
type Pull struct {
	// RepoID survives a renaming of the repository.
	RepoID                   int64
	URL, Title, Body, Author string
	Draft, Closed            bool
	Labels                   []string
	// Head is the branch's own last commit, never a trial merge. Base is the commit that the forge gives for
	// BaseRef, which can be behind that branch's tip.
	Head, Base, BaseRef string
}

// UnknownReview is the Review of a comment in a thread, if the forge does not name one.
const UnknownReview = -1

// Comment is a comment on the pull request or, with a Review, in a thread.
type Comment struct {
	ID, Review        int64
	Node              string
	URL, Author, Body string
	Created, Updated  time.Time
	// Edited is set when the forge shows that the body may have changed.
	Edited bool
	// Account is the type of the author's account, if the forge gives one.
	Account schemas.Account
	// Commit is the head that a comment in a thread was written on.
	Commit string
	// Opens is set if it answers nothing although it is not the first of its thread, as where a forge has one thread
	// for each line.
	Opens bool
	// Touched is set if its time has moved, on a forge where that need not mean an edit.
	Touched bool
}

// ReviewState is what a review says.
type ReviewState string

// The states of a review.
const (
	Drafted          ReviewState = "pending"
	Commented        ReviewState = "commented"
	Approved         ReviewState = "approved"
	ChangesRequested ReviewState = "changes-requested"
	Dismissed        ReviewState = "dismissed"
)

// Review is a review. Only a pending one lists its Drafts; the comments of the others are in threads.
type Review struct {
	ID                   int64
	Node                 string
	Author, Body, Commit string
	State                ReviewState
	Submitted            time.Time
	Drafts               []Comment
	URL                  string
	Account              schemas.Account
	// Unsent are the comments of a draft that has no ID.
	Unsent []Inline
	// Piecemeal marks a draft on a forge that has threads but no reviews. Each comment is then public as soon as it is
	// sent, so the caller submits them one at a time.
	Piecemeal bool
}

// Thread is the comments at one place in the diff. Line is 0 once that place is gone.
type Thread struct {
	Node, Path         string
	Line               int
	Resolved, Outdated bool
	ResolvedBy         string
	Comments           []Comment
	// Cited is its place in the Commit of its first comment. Without a Path there, Path and Line are meant.
	Cited schemas.Location
}

// Inline is a new comment on the lines from Line to EndLine, which must lie in one hunk.
type Inline struct {
	Path          string
	Line, EndLine int
	OldSide       bool
	Body          string
}

// State is the state of a commit status.
type State string

// The states of a commit status.
const (
	Pending State = "pending"
	Success State = "success"
	Failure State = "failure"
	Errored State = "error"
)

// Status is a commit status. The forge sets Created.
type Status struct {
	Name                   string
	State                  State
	Description, TargetURL string
	Created                time.Time
}
