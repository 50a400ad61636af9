package forge

import "context"

// PullLister is a Forge that can find the other pull requests of a commit. Without it, every pull request that has
// ever set a status on the commit counts as open.
type PullLister interface {
	// OpenPulls lists the numbers of the repository's open pull requests whose head is this commit.
	OpenPulls(ctx context.Context, head string) ([]int, error)
}

// HeadLister is a Forge that remembers a pull request's heads, also those that a force-push has removed. Without it,
// only the last commits are searched for an earlier publication.
type HeadLister interface {
	// FormerHeads lists commits that may have been the head, oldest first. It may leave out those that have no status
	// of that name.
	FormerHeads(ctx context.Context, statusName string) ([]string, error)
}

// EditorLister is a Reader that can name the editors of many comments in few requests.
type EditorLister interface {
	// Editors is Editor for each comment.
	Editors(ctx context.Context, comments []Comment) ([]string, error)
}

// TeamReader is a Reader that can say which teams a person is in.
type TeamReader interface {
	// Teams names the person's teams in the repository's organisation as CODEOWNERS does, such as "@acme/payments".
	// Many tokens may not ask.
	Teams(ctx context.Context, login string) ([]string, error)
}

// Lister is a Forge that can also list its repository's pull requests.
type Lister interface {
	// RecentPulls gives the numbers of the last n pull requests, open or closed, newest first.
	RecentPulls(ctx context.Context, n int) ([]int, error)
}
