//go:build unix

package forge

import (
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
)

func examples(t *testing.T) []string {
	paths, err := filepath.Glob("../../examples/ci/*.yml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no examples: %v", err)
	}
	return paths
}

// values lists the texts under a key, wherever it is in a YAML file.
func values(t *testing.T, path, key string) (found []string) {
	data, err := os.ReadFile(path)
	var root yaml.Node
	if err == nil {
		err = yaml.Unmarshal(data, &root)
	}
	if err != nil {
		t.Fatal(err)
	}
	var walk func(n *yaml.Node, under bool)
	walk = func(n *yaml.Node, under bool) {
		if under && n.Kind == yaml.ScalarNode {
			found = append(found, n.Value)
		}
		for i, child := range n.Content {
			walk(child, under && n.Kind == yaml.SequenceNode || n.Kind == yaml.MappingNode && i%2 == 1 && n.Content[i-1].Value == key)
		}
	}
	walk(&root, false)
	return found
}

// A runner pastes an expression's value into the script, where a pull request's title would run as code.
func TestNoScriptHoldsAnExpression(t *testing.T) {
	for _, path := range append(examples(t), "../../action.yml") {
		for _, script := range append(values(t, path, "run"), values(t, path, "script")...) {
			if strings.Contains(script, "${{") {
				t.Errorf("%s: %s", path, script)
			}
		}
	}
}

func TestTheActionPassesItsArgumentsAsTheyAre(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	j.inActions(j.pullEvent())
	scripts := values(t, "../../action.yml", "run")
	page := filepath.Join(j.dir, "a $(name) *.html")
	j.env["RUNNER_TEMP"], j.env["GITHUB_OUTPUT"] = temp, filepath.Join(j.dir, "output")
	j.env["ARGS"] = "eval\r\n  --publish\n\n--format=html=" + page + "\n" + j.review(division) + "\n"
	j.exits(1, j.command("bash", "-eo", "pipefail", "-c", scripts[len(scripts)-1]))
	j.has(j.read(page), division.Title)
	j.equal("the output and the status", []string{j.read(j.env["GITHUB_OUTPUT"]), j.Status(j.Head())}, []string{"exit-code=1\n", "failure"})

	j.env["OK_EXIT_CODES"] = "0 1 3"
	j.exits(0, j.command("bash", "-eo", "pipefail", "-c", scripts[len(scripts)-1]))
	j.env["ARGS"] = "eval\n--no-such-flag"
	j.exits(2, j.command("bash", "-eo", "pipefail", "-c", scripts[len(scripts)-1]))
}

// The job's reviewer is replaced by a saved review, so that no model is needed.
func TestTheGitLabJobInstallsReviewctlAndWritesItsReport(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	source := copyAction(t)
	for _, command := range [][]string{{"init", "-q"}, {"add", "."}, {"commit", "-qm", "Release"}, {"tag", "v1.0.0"}} {
		j.git(append([]string{"-C", source}, command...)...)
	}
	j.git("remote", "add", "origin", j.Clone())
	j.env["CI_JOB_TOKEN"], j.env["CI_SERVER_URL"] = "job-token", servePrivately(t, source, "gitlab-ci-token", "job-token")
	j.env["REVIEWCTL_VERSION"], j.env["REVIEWCTL_RELEASE"] = "v1.0.0", serveRelease(t, releaseFiles(t))+"/v1.0.0"
	j.env["CI_MERGE_REQUEST_TARGET_BRANCH_NAME"], j.env["CI_COMMIT_SHA"], j.env["REVIEW"] = "main", j.Head(), j.review(division)
	j.env["REVIEWCTL_TOKEN"], j.env["TMPDIR"] = "", j.dir
	const path = "../../examples/ci/gitlab.yml"
	script := strings.Join(append(values(t, path, "before_script"), values(t, path, "script")[:2]...), "\n")
	j.exits(1, j.command("sh", "-ec", strings.NewReplacer("reviewctl review", `reviewctl eval "$REVIEW"`, `sh "$source/scripts/bubblewrap.sh"`, "true").Replace(script)))
	j.has(j.read(filepath.Join(j.Clone(), values(t, path, "codequality")[0])), `"check_name"`)
}

// servePrivately serves a repository as your-org/reviewctl to one user.
func servePrivately(t *testing.T, dir, user, password string) (url string) {
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Root: "/your-org/reviewctl", Env: []string{"GIT_PROJECT_ROOT=" + dir, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if u, p, _ := r.BasicAuth(); u != user || p != password {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestTheGitLabJobPublishesWithAToken(t *testing.T) {
	j := newJob(t, world.GitLab(t))
	j.inPipeline("merged_result")
	j.git("remote", "add", "origin", j.Clone())
	j.env["PATH"] += string(os.PathListSeparator) + filepath.Join(temp, "reviewctl-bin")
	j.env["CI_MERGE_REQUEST_TARGET_BRANCH_NAME"], j.env["REVIEWCTL_TOKEN"], j.env["REVIEW"] = "main", j.Address().Token, j.review(division)
	script := strings.Join(values(t, "../../examples/ci/gitlab.yml", "script")[:2], "\n")
	j.exits(1, j.command("sh", "-ec", strings.Replace(script, "reviewctl review", `reviewctl eval "$REVIEW"`, 1)))
	j.equal("the threads and the status", []any{len(j.Look().Inline), j.Status(j.Head())}, []any{1, "failure"})
}

func TestTheActionRunsNoProgramOutsideTheSandbox(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	j.write("bwrap", "broken")
	j.exits(0, j.command("chmod", "+x", filepath.Join(j.dir, "bwrap")))
	j.env["PATH"] = j.dir + string(os.PathListSeparator) + j.env["PATH"]
	j.env["REVIEWCTL_SANDBOX"] = values(t, "../../action.yml", "REVIEWCTL_SANDBOX")[0]
	args := []string{"review", "--base=main", "--policy", j.reviewer("cat", j.review(division))}
	j.has(j.run(2, args...), "the sandbox is required")
	j.run(1, append(args, "--sandbox=off")...)
}

// reviewer returns a policy folder whose one reviewer is this command.
func (j *job) reviewer(command ...string) (policy string) {
	policy = filepath.Join(j.dir, "policy")
	if err := os.Mkdir(policy, 0o755); err != nil {
		j.Fatal(err)
	}
	j.write("policy/config.yaml", map[string]any{"reviewers": []any{map[string]any{"name": "model", "adapter": "command", "command": command}}})
	return policy
}

// startReview runs the action with a reviewer that waits for the file that it returns, and waits for the pending status.
func (j *job) startReview() (cmd *exec.Cmd, release string) {
	j.inActions(j.pullEvent())
	release = filepath.Join(j.dir, "release")
	policy := j.reviewer("sh", "-c", `until [ -e "$0" ]; do sleep 0.05; done; cat "$1"`, release, j.review(division))
	j.env["RUNNER_TEMP"], j.env["GITHUB_OUTPUT"] = temp, filepath.Join(j.dir, "output")
	j.env["ARGS"] = "review\n--publish\n--sandbox=off\n--policy=" + policy
	scripts := values(j.T, "../../action.yml", "run")
	cmd = j.command("bash", "-eo", "pipefail", "-c", scripts[len(scripts)-1])
	cmd.Stderr = j.Output()
	if err := cmd.Start(); err != nil {
		j.Fatal(err)
	}
	for deadline := time.Now().Add(2 * time.Minute); j.Status(j.Head()) == "" && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
	j.equal("the status during the review", j.Status(j.Head()), "pending")
	return cmd, release
}

func TestAReviewIsPendingUntilItsVerdict(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	cmd, release := j.startReview()
	j.Start("maintainer", 40, "Said during the review.")
	j.has(j.run(3, "eval", "--publish", "--again"), "nothing to judge again")
	j.equal("the status after a comment", j.Status(j.Head()), "pending")
	j.write(filepath.Base(release), nil)
	_ = cmd.Wait()
	j.equal("the exit code and the status", []any{cmd.ProcessState.ExitCode(), j.Status(j.Head())}, []any{1, "failure"})
	j.has(j.Look().Comments[0].Body, "Said during the review.")
}

func TestACancelledJobLeavesNoPendingStatus(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	cmd, _ := j.startReview()
	j.equal("signalling", cmd.Process.Signal(syscall.SIGTERM), nil)
	_ = cmd.Wait()
	j.equal("the exit code and the status", []any{cmd.ProcessState.ExitCode(), j.Status(j.Head())}, []any{2, "error"})
}
