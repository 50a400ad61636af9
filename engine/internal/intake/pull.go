package intake

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Pull returns the pull request with each thread open that its author closed on somebody else. Every rule that reads
// `resolved` would otherwise have to think of that. Of each person's approvals, it keeps only the last.
func Pull(given *schemas.Pull) *schemas.Pull {
	if given == nil {
		return nil
	}
	pull := *given
	pull.Threads = slices.Clone(pull.Threads)
	for i, thread := range pull.Threads {
		// When the author is unknown, it may be whoever resolved the thread.
		byAuthor := pull.Author == "" || strings.EqualFold(thread.ResolvedBy, pull.Author)
		byStarter := len(thread.Comments) > 0 && strings.EqualFold(thread.ResolvedBy, thread.Comments[0].Author)
		if thread.ResolvedBy != "" && byAuthor && !byStarter {
			pull.Threads[i].Resolved = false
		}
	}
	pull.Approvals = nil
	for _, approval := range given.Approvals {
		earlier := func(other schemas.Approval) bool { return strings.EqualFold(other.Author, approval.Author) }
		pull.Approvals = append(slices.DeleteFunc(pull.Approvals, earlier), approval)
	}
	return &pull
}
