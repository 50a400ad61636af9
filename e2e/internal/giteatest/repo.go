//go:build e2e && unix

package giteatest

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repo is a public repository whose default branch is main, with a local clone.
type Repo struct {
	Owner *User
	// Name is OWNER/NAME.
	Name string
	// Dir is the clone. It has the branch that was last pushed checked out.
	Dir string
}

// Repo makes a repository with these files on main.
func (u *User) Repo(t testing.TB, name string, files map[string]string) *Repo {
	t.Helper()
	u.API(t, http.MethodPost, "/user/repos", Object{"name": name, "default_branch": "main"}, nil)
	r := &Repo{Owner: u, Name: u.Name + "/" + name, Dir: t.TempDir()}
	r.Git(t, "init", "-q", "-b", "main")
	r.Git(t, "remote", "add", "origin", u.server.URL+"/"+r.Name+".git")
	r.Push(t, "main", files)
	return r
}

// Git runs git in the clone as the owner, and returns its output.
func (r *Repo) Git(t testing.TB, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", append([]string{
		"-c", "user.name=" + r.Owner.Name, "-c", "user.email=" + r.Owner.Name + "@example.invalid",
		"-c", "http.extraHeader=Authorization: token " + r.Owner.Token,
	}, args...)...)
	cmd.Dir = r.Dir
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0")
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return strings.TrimSpace(string(output))
}

// Push commits files to a branch, which starts from main if it is new, and returns the commit.
// An empty text deletes its file.
func (r *Repo) Push(t testing.TB, branch string, files map[string]string) string {
	t.Helper()
	if r.Git(t, "branch", "--list", branch) != "" {
		r.Git(t, "checkout", "-q", branch)
	} else if branch != "main" {
		r.Git(t, "checkout", "-q", "-b", branch, "main")
	}
	for name, content := range files {
		path := filepath.Join(r.Dir, name)
		if content == "" {
			check(t, os.Remove(path))
			continue
		}
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(content), 0o644))
	}
	r.Git(t, "add", "-A")
	r.Git(t, "commit", "-q", "--allow-empty", "-m", "Change "+branch)
	r.Git(t, "push", "-q", "origin", branch)
	return r.Git(t, "rev-parse", "HEAD")
}

// Grant makes a user a collaborator: read, write or admin.
func (r *Repo) Grant(t testing.TB, u *User, permission string) {
	t.Helper()
	r.Owner.API(t, http.MethodPut, "/repos/"+r.Name+"/collaborators/"+u.Name, Object{"permission": permission}, nil)
}

// Hook sends every event of pull requests and their comments to a loopback address.
func (r *Repo) Hook(t testing.TB, address, secret string) {
	t.Helper()
	r.Owner.API(t, http.MethodPost, "/repos/"+r.Name+"/hooks", Object{
		"type": "gitea", "active": true, "events": []string{"pull_request", "issue_comment"},
		"config": Object{"url": address, "content_type": "json", "secret": secret},
	}, nil)
}

// Require makes a status necessary for merging into main.
func (r *Repo) Require(t testing.TB, status string) {
	t.Helper()
	r.Owner.API(t, http.MethodPost, "/repos/"+r.Name+"/branch_protections", Object{
		"rule_name": "main", "enable_push": true, "enable_status_check": true, "status_check_contexts": []string{status},
	}, nil)
}

// Status is a commit status.
type Status struct {
	State                string `json:"status"`
	Context, Description string
	TargetURL            string `json:"target_url"`
}

// Status returns a commit's latest status of that name, which is empty if there is none.
func (r *Repo) Status(t testing.TB, commit, name string) Status {
	t.Helper()
	var statuses []Status
	r.Owner.API(t, http.MethodGet, "/repos/"+r.Name+"/commits/"+commit+"/statuses?sort=leastindex", nil, &statuses)
	for _, status := range statuses {
		if status.Context == name {
			return status
		}
	}
	return Status{}
}
