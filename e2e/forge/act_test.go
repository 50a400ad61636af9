//go:build e2e && linux

package forge

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
	"github.com/reviewctl/reviewctl/schemas"
)

const peopleRule = `# METADATA
# description: A pull request needs an approval, and no label.
package reviewctl.rules.repo.people

incomplete contains {"reason": "it has no approval"} if input.pull.approvals == []

incomplete contains {"reason": "it is on hold"} if input.pull.labels != []
`

type object = giteatest.Object

// site is a Gitea that also holds a release of reviewctl.
type site struct {
	*giteatest.Server
	owner, author, bot *giteatest.User
	action             string
}

// runner plays a pull request's events to the workflows that init wrote, under act.
type runner struct {
	*testing.T
	*site
	pull      *giteatest.Pull
	workflows string
	flags     []string
	reviews   atomic.Int32
}

func TestGeneratedWorkflowsReviewEachVersionOnce(t *testing.T) {
	s := startSite(t)
	for _, c := range []struct{ name, flags, workflows, pullEvent, pushed, labelled string }{
		{"github", "--ci=github", ".github/workflows", "pull_request", "synchronize", "labeled"},
		{"forks", "--ci=github --forks", ".github/workflows", "pull_request_target", "synchronize", "labeled"},
		{"forgejo", "--ci=forgejo", ".forgejo/workflows", "pull_request", "synchronized", "label_updated"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := s.open(t, c.name, c.flags, c.workflows)
			r.send(c.pullEvent, r.event(c.labelled), true)
			r.shows("an event before the review", "", 0)

			r.send(c.pullEvent, r.event("opened"), c.name == "forks")
			r.shows("opening", "failure", 1)

			id := regexp.MustCompile(`reviewctl:finding (\w+)`).FindStringSubmatch(r.pull.Reviews(t, s.bot)[0].Comments[0].Body)[1]
			r.pull.Say(t, s.owner, "/reviewctl decline "+id+" The list is never empty.")
			r.send("issue_comment", object{"action": "created", "issue": object{"number": 1, "state": "open", "pull_request": object{}}}, true)
			r.shows("a decline", "error", 1)

			s.owner.API(t, http.MethodPost, r.pull.Path("pulls")+"/reviews", object{"event": "APPROVED"}, nil)
			if c.name == "forks" {
				r.send("workflow_run", object{"action": "completed", "workflow_run": object{"display_title": "1\n--policy=/"}}, false)
				r.shows("a relay that names no number", "error", 1)
				r.send("workflow_run", object{"action": "completed", "workflow_run": object{"display_title": "1"}}, true)
			} else {
				r.send("pull_request_review", r.event("submitted"), true)
			}
			r.shows("an approval", "success", 1)

			if c.name == "forks" {
				r.flags = []string{"--env", "BASH_ENV=" + r.failReviews()}
				r.send(c.pullEvent, r.event("reopened"), false)
				r.shows("a review job that fails", "error", 1)
				r.flags = nil
			}
			r.send(c.pullEvent, r.event("reopened"), true)
			r.shows("reopening", "success", 1)

			r.pull.Label(t, s.owner, "hold")
			r.send(c.pullEvent, r.event(c.labelled), true)
			r.shows("a label", "error", 1)

			r.pull.Push(t, map[string]string{"notes.txt": "More.\n"})
			r.send(c.pullEvent, r.event(c.pushed), c.name == "forks")
			r.shows("a push", "error", 2)
		})
	}
}

func startSite(t *testing.T) *site {
	s := &site{Server: giteatest.Start(t), action: copyAction(t)}
	s.owner, s.author, s.bot = s.User(t, "owner"), s.User(t, "author"), s.User(t, "bot")
	source := map[string]string{}
	for _, name := range []string{"action.yml", "scripts/download.sh", "scripts/bubblewrap.sh"} {
		content, err := os.ReadFile(filepath.Join(s.action, name))
		if err != nil {
			t.Fatal(err)
		}
		source[name] = string(content)
	}
	repo := s.owner.Repo(t, "reviewctl", source)
	giteatest.Eventually(t, "the release", func() bool {
		status, _ := s.owner.Try(t, http.MethodPost, "/repos/"+repo.Name+"/releases", object{"tag_name": "v1.0.0", "target_commitish": "main"})
		return status == http.StatusCreated
	})
	var release struct{ ID int }
	s.owner.API(t, http.MethodGet, "/repos/"+repo.Name+"/releases/tags/v1.0.0", nil, &release)
	for name, content := range releaseFiles(t) {
		address := fmt.Sprintf("%s/api/v1/repos/%s/releases/%d/assets?name=%s", s.URL, repo.Name, release.ID, name)
		upload := exec.CommandContext(t.Context(), "curl", "-fsS", "--noproxy", "*", "-H", "Authorization: token "+s.owner.Token, "-F", "attachment=@-;filename="+name, address)
		upload.Stdin = bytes.NewReader(content)
		if output, err := upload.CombinedOutput(); err != nil {
			t.Fatalf("uploading %s: %v\n%s", name, err, output)
		}
	}
	return s
}

// open sets a private repository up as a user would, and opens a pull request with one blocker.
func (s *site) open(t *testing.T, name, flags, workflows string) *runner {
	r := &runner{T: t, site: s, workflows: workflows}
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		r.reviews.Add(1)
		_ = json.NewEncoder(w).Encode(object{"reviewer": object{"name": "model"}, "findings": []schemas.Finding{division}})
	}))
	t.Cleanup(model.Close)
	repo := s.owner.Repo(t, name, world.Source(nil))
	s.owner.API(t, http.MethodPatch, "/repos/"+repo.Name, object{"private": true}, nil)
	repo.Grant(t, s.author, "write")
	repo.Grant(t, s.bot, "write")
	start := exec.CommandContext(t.Context(), filepath.Join(temp, "reviewctl-bin", "reviewctl"), strings.Fields("init --from=@v1.0.0 "+flags)...)
	start.Dir = repo.Dir
	if output, err := start.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	repo.Push(t, "main", map[string]string{
		".reviewctl/config.yaml":        "reviewers: [{name: model, adapter: command, command: [curl, -fsS, '" + model.URL + "']}]\n",
		".reviewctl/policy/people.rego": peopleRule,
	})
	r.pull = repo.Pull(t, s.author, "topic", world.Source(fixed))
	return r
}

// failReviews returns a start-up file for bash that fails the step which would review.
func (r *runner) failReviews() string {
	path := filepath.Join(r.TempDir(), "fail.sh")
	if err := os.WriteFile(path, []byte(`case ${ARGS:-} in review*) exit 1 ;; esac`), 0o600); err != nil {
		r.Fatal(err)
	}
	return path
}

func (r *runner) event(action string) object {
	var pull object
	r.owner.API(r, http.MethodGet, r.pull.Path("pulls"), nil, &pull)
	return object{"action": action, "number": r.pull.Number, "pull_request": pull}
}

// send runs the jobs of an event on this machine. Every action is a local folder, so act reaches no other host.
func (r *runner) send(name string, event object, succeeds bool) {
	r.Helper()
	dir := r.TempDir()
	payload, _ := json.Marshal(event)
	standIns, err := filepath.Abs("testdata/actions")
	if err := cmp.Or(err, os.WriteFile(filepath.Join(dir, "event.json"), payload, 0o600)); err != nil {
		r.Fatal(err)
	}
	args := append([]string{
		name, "--eventpath", filepath.Join(dir, "event.json"), "--workflows", r.workflows, "--platform", "ubuntu-latest=-self-hosted",
		"--no-skip-checkout", "--no-cache-server", "--container-daemon-socket", "-", "--action-offline-mode",
		"--secret", "GITHUB_TOKEN=" + r.bot.Token, "--secret", "REVIEWCTL_LEDGER_KEY=the ledger's key",
		"--env", "GITHUB_SERVER_URL=" + r.URL, "--env", "GITHUB_API_URL=" + r.URL + "/api/v1", "--env", "GITHUB_REPOSITORY=" + r.pull.Repo.Name,
		"--env", "ARTIFACTS=" + dir, "--local-repository", "owner/reviewctl@v1.0.0=" + r.action,
	}, r.flags...)
	for _, action := range []string{"checkout@v4", "upload-artifact@v4", "download-artifact@v4", "cache@v4", "setup-go@v5"} {
		folder, _, _ := strings.Cut(action, "@")
		args = append(args, "--local-repository", "actions/"+action+"="+filepath.Join(standIns, folder))
	}
	act := exec.CommandContext(r.Context(), cmp.Or(os.Getenv("REVIEWCTL_TEST_ACT"), "act"), args...)
	act.Dir, act.Env = r.pull.Repo.Dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "ACT_DISABLE_VERSION_CHECK=1", "GIT_CONFIG_NOSYSTEM=1"}
	output, err := act.CombinedOutput()
	if r.Logf("%s %v:\n%s", name, event["action"], output); (err == nil) != succeeds {
		r.Fatalf("the run's error is %v", err)
	}
}

func (r *runner) shows(after, status string, reviews int32) {
	r.Helper()
	if got := r.pull.Repo.Status(r, r.pull.Head(r), "reviewctl"); got.State != status || r.reviews.Load() != reviews {
		r.Fatalf("after %s: %d reviews and the status %+v, want %d and %q", after, r.reviews.Load(), got, reviews, status)
	}
}
