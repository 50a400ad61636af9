package forge

import "context"

// Lister is a Forge that can also list its repository's pull requests.
type Lister interface {
	// RecentPulls gives the numbers of the last n pull requests, open or closed, newest first.
	RecentPulls(ctx context.Context, n int) ([]int, error)
}
