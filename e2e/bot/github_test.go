//go:build e2e && linux

package bot

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
	"github.com/reviewctl/reviewctl/e2e/internal/githubtest"
)

const installationToken = "token-of-" + githubtest.Bot

// onGitHub returns a bot that is not started yet, as an App of a double with one pull request. Its commits are always
// the same.
func onGitHub(t *testing.T, settings object) (c *cluster, double *githubtest.Server, head string) {
	root := t.TempDir()
	base, head := commitPull(t, filepath.Join(root, "owner", "app.git"))
	double = githubtest.Start(t, nil)
	double.Do(func(s *githubtest.State) {
		s.Base, s.Commits, s.NoViewer = base, []string{head}, true
		s.Diff = map[string][]githubtest.Hunk{"app.txt": {{OldStart: 1, OldLines: 1, NewStart: 1, NewLines: 2}}}
	})
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	check(t, err)
	encoded := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	settings["forge"] = object{"kind": "github", "app_id": 12}
	return newCluster(t, serveApp(t, double.URL, root), 1, settings, "REVIEWD_APP_KEY="+string(encoded)), double, head
}

func TestGitHubApp(t *testing.T) {
	c, double, head := onGitHub(t, object{"default_reviewers": []string{"main", "quick"}, "cross_examine": true})
	c.start(t)

	for sender, want := range map[string]string{githubtest.Bot: "ignored", "owner": "accepted"} {
		d := newDelivery("issue_comment", "created", "owner/app", 1, sender, object{
			"pull_request": nil, "issue": object{"number": 1, "pull_request": object{}}, "comment": object{"body": "/reviewctl review"},
		})
		if _, answer := d.send(t.Context(), c.url); !strings.HasPrefix(answer, want) {
			t.Errorf("a command from %s: %s", sender, answer)
		}
	}
	giteatest.Eventually(t, "the job to end", func() bool { return len(c.records("job ended")) > 0 })
	double.Do(func(s *githubtest.State) {
		status := s.Status(head, "reviewctl")
		if !strings.HasPrefix(status.State+" "+status.Description, blocked) || len(s.Reviews) != 1 || len(s.Comments) != 2 {
			t.Errorf("the status is %+v, with %d reviews and %d comments", status, len(s.Reviews), len(s.Comments))
		}
	})
	// The scripted model assesses nothing, even when it is asked to repair its answer, so the blocker stands.
	if calls := c.model.callsOf("quick", head); len(calls) < 2 || !slices.Contains(calls[1].Env, "REVIEWCTL_PURPOSE=cross-examination") {
		t.Errorf("the second reviewer was called %d times, want a review and a cross-examination", len(calls))
	}
	if strings.Contains(c.instances[0].logs(), installationToken) {
		t.Error("the log holds the installation's token")
	}
}

func commitPull(t *testing.T, dir string) (base, head string) {
	check(t, os.MkdirAll(dir, 0o700))
	repo := &giteatest.Repo{Owner: &giteatest.User{Name: "owner"}, Dir: dir}
	commit := func(code string) string {
		check(t, os.WriteFile(filepath.Join(dir, "app.txt"), []byte(code), 0o600))
		repo.Git(t, "add", ".")
		cmd := exec.CommandContext(t.Context(), "git", "-C", dir, "-c", "user.name=owner", "-c", "user.email=owner@example.invalid", "commit", "-m", "Change")
		cmd.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_DATE=2026-01-01T00:00:00Z", "GIT_COMMITTER_DATE=2026-01-01T00:00:00Z"}
		check(t, cmd.Run())
		return repo.Git(t, "rev-parse", "HEAD")
	}
	repo.Git(t, "init", "-b", "main", "--object-format=sha1")
	base = commit("start\n")
	repo.Git(t, "checkout", "--detach")
	head = commit("start\ntotal = BUG\n")
	repo.Git(t, "update-ref", "refs/pull/1/head", head)
	return base, head
}

// withGit puts git beside a double's API. Only the token may fetch the repository.
func withGit(t *testing.T, double, repositories, repo, token string) *http.ServeMux {
	api, err := url.Parse(double)
	check(t, err)
	git, err := exec.LookPath("git")
	check(t, err)
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + repositories, "GIT_HTTP_EXPORT_ALL=1"}}

	mux := http.NewServeMux()
	mux.Handle("/", httputil.NewSingleHostReverseProxy(api))
	mux.HandleFunc("/"+repo+".git/", func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "x-access-token" || password != token {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		backend.ServeHTTP(w, r)
	})
	return mux
}

// serveApp adds to the double what only the bot needs: an App's endpoints, and git.
func serveApp(t *testing.T, double, repositories string) string {
	mux := withGit(t, double, repositories, "owner/app", installationToken)
	for route, answer := range map[string]object{
		"GET /app":                                 {"slug": strings.TrimSuffix(githubtest.Bot, "[bot]")},
		"GET /repos/owner/app/installation":        {"id": 34},
		"POST /app/installations/34/access_tokens": {"token": installationToken, "expires_at": time.Now().Add(time.Hour)},
	} {
		mux.HandleFunc(route, func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(answer) })
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}
