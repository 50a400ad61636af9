package flow

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	// maxSnapshot bounds the comments that reviewers are given. The verdict is judged on all of them.
	maxSnapshot = 1 << 20
	// commentOverhead stands for a comment's author and thread, and so bounds their number too.
	commentOverhead = 256
)

// snapshot returns the discussion as the job first saw it. A later attempt then asks its reviewers the same
// question, and can reuse their answers.
func (r *run) snapshot(ctx context.Context, now *schemas.Pull) (*schemas.Pull, error) {
	saved, err := r.job.Load(ctx, store.Snapshot)
	if errors.Is(err, store.ErrNotFound) {
		if saved, err = json.Marshal(bounded(*now, maxSnapshot)); err == nil {
			err = r.job.Save(ctx, store.Snapshot, saved)
		}
	}
	if err != nil {
		return nil, err
	}
	var pull schemas.Pull
	return &pull, json.Unmarshal(saved, &pull)
}

// bounded keeps the newest threads and comments that fit, and says how many it left out. Each kind has half the room.
func bounded(pull schemas.Pull, limit int) schemas.Pull {
	size := func(c schemas.Comment) int { return len(c.Body) + commentOverhead }
	count := len(pull.Threads) + len(pull.Comments)
	pull.Comments = newest(pull.Comments, limit/2, size)
	pull.Threads = newest(pull.Threads, limit/2, func(t schemas.Thread) (total int) {
		for _, c := range t.Comments {
			total += size(c)
		}
		return total
	})
	if lost := count - len(pull.Threads) - len(pull.Comments); lost > 0 {
		note := schemas.Comment{Author: "reviewd", Body: fmt.Sprintf("%d comments and threads are left out for their size.", lost)}
		pull.Comments = append([]schemas.Comment{note}, pull.Comments...)
	}
	return pull
}

func newest[T any](items []T, room int, size func(T) int) []T {
	var kept []T
	for _, item := range slices.Backward(items) {
		if n := size(item); n <= room {
			kept, room = append(kept, item), room-n
		}
	}
	slices.Reverse(kept)
	return kept
}
