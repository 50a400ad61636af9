//go:build e2e && unix

package forge

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
	"github.com/reviewctl/reviewctl/e2e/modeltest"
)

func TestModelIsCalledOnceForEachVersionAndNeverOnceClosed(t *testing.T) {
	server, model := giteatest.Start(t), modeltest.Start(t, modeltest.Reply{Text: `{"findings": [], "coverage": [{"path": "a.txt", "status": "reviewed"}]}`})
	owner := server.User(t, "owner")
	pull := owner.Repo(t, "app", map[string]string{
		"a.txt": "one\n", ".reviewctl/config.yaml": `reviewers: [{name: model, adapter: openai, model: m, base_url: "` + model.URL + `/v1"}]`,
	}).Pull(t, owner, "topic", map[string]string{"a.txt": "two\n"})
	review := func(code, calls int, more ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), filepath.Join(temp, "reviewctl-bin", "reviewctl"), append([]string{
			"review", "--publish", "--forge", "gitea", "--forge-url", server.URL, "--repo", pull.Repo.Name, "--pr", "1", "--out", t.TempDir(),
		}, more...)...)
		cmd.Dir, cmd.Env = pull.Repo.Dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "REVIEWCTL_TOKEN=" + owner.Token}
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != code || len(model.Requests()) != calls {
			t.Fatalf("exit code %d after %d calls, want %d after %d:\n%s", cmd.ProcessState.ExitCode(), len(model.Requests()), code, calls, output)
		}
	}
	review(0, 1)
	pull.Say(t, owner, "Is this right?")
	pull.Label(t, owner, "ready")
	review(0, 1)
	pull.Push(t, map[string]string{"a.txt": "three\n"})
	review(0, 2)
	owner.API(t, http.MethodPatch, pull.Path("pulls"), giteatest.Object{"state": "closed"}, nil)
	review(0, 2)
	review(3, 2, "--fresh")
}
