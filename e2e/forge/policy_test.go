package forge

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
)

func TestPolicyInputReadsThePullRequest(t *testing.T) {
	world.Each(t, func(t *testing.T, w world.World) {
		j := newJob(t, w)
		w.Label("maintainer", "hotfix")
		w.Approve("maintainer")

		var input struct {
			Change struct{ Head, Target, Repository string }
			Pull   struct {
				Author    string
				Labels    []struct{ Name string }
				Approvals []struct{ Author, Head string }
			}
		}
		printed := j.run(0, append([]string{"policy"}, j.named("input")...)...)
		if err := json.Unmarshal([]byte(printed), &input); err != nil {
			t.Fatalf("%v in %s", err, printed)
		}
		j.equal("the change", fmt.Sprint(input.Change), fmt.Sprintf("{%s main %s}", w.Head(), w.Address().Repo))
		j.equal("the pull request", fmt.Sprint(input.Pull), fmt.Sprintf("{author [{hotfix}] [{maintainer %s}]}", w.Head()))
		j.equal("the comments that it wrote", len(w.Look().Comments), 0)
	})
}
