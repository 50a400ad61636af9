package forge

import (
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
)

func TestAPullRequestThatChangesNoFilePasses(t *testing.T) {
	world.Each(t, func(t *testing.T, w world.World) {
		j := newJob(t, w)
		j.has(j.run(2, j.named("eval", "--publish", "--base", "topic", j.review())...), "the change is empty")
		j.Push(world.Source(nil))
		j.has(j.run(0, j.named("review", "--publish", "--with", "claude")...), "changes no file")
		j.equal("the status", j.Status(j.Head()), "success")
	})
}
