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
