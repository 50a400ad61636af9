package forge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

// temp stands for the runner's temporary folder. The binary is where action.yml puts it.
var temp string

func TestMain(m *testing.M) {
	var err error
	if temp, err = os.MkdirTemp("", "reviewctl-forge-"); err != nil {
		panic(err)
	}
	code := 1
	if output, err := exec.CommandContext(context.Background(), "go", "build", "-buildvcs=false", "-ldflags=-s -w",
		"-o", filepath.Join(temp, "reviewctl-bin")+"/", "../../cmd/reviewctl").CombinedOutput(); err != nil {
		fmt.Printf("building reviewctl: %v\n%s", err, output)
	} else {
		code = world.Main(m)
	}
	_ = os.RemoveAll(temp)
	os.Exit(code)
}

// job runs reviewctl in the pull request's clone, with no environment but its own.
type job struct {
	*testing.T
	world.World
	dir string
	env map[string]string
}

func newJob(t *testing.T, w world.World) *job {
	w.Clone()
	return &job{T: t, World: w, dir: t.TempDir(), env: map[string]string{
		"PATH": os.Getenv("PATH"), "HOME": t.TempDir(), "GIT_CONFIG_NOSYSTEM": "1",
		"REVIEWCTL_TOKEN": w.Address().Token, "REVIEWCTL_LEDGER_KEY": "the ledger's key",
	}}
}

// inActions gives the job what a runner would, for this event.
func (j *job) inActions(event map[string]any) {
	a := j.Address()
	j.env["GITHUB_ACTIONS"], j.env["GITHUB_REPOSITORY"], j.env["GITHUB_API_URL"] = "true", a.Repo, a.URL
	if a.Kind == "gitea" {
		j.env["GITEA_ACTIONS"], j.env["GITHUB_API_URL"] = "true", a.URL+"/api/v1"
	}
	j.env["GITHUB_TOKEN"], j.env["REVIEWCTL_TOKEN"] = a.Token, ""
	j.env["GITHUB_EVENT_PATH"], j.env["GITHUB_STEP_SUMMARY"] = j.write("event.json", event), filepath.Join(j.dir, "step.md")
}

func (j *job) pullEvent() map[string]any {
	return map[string]any{"pull_request": map[string]any{"number": j.Address().Number, "head": map[string]any{"sha": j.Head()}}}
}

// named adds the flags that name the pull request outside Actions.
func (j *job) named(args ...string) []string {
	a := j.Address()
	return append([]string{args[0], "--forge", a.Kind, "--forge-url", a.URL, "--repo", a.Repo, "--pr", strconv.Itoa(a.Number)}, args[1:]...)
}

func (j *job) write(name string, value any) string {
	data, err := json.Marshal(value)
	path := filepath.Join(j.dir, name)
	if err := errors.Join(err, os.WriteFile(path, data, 0o600)); err != nil {
		j.Fatal(err)
	}
	return path
}

func (j *job) read(path string) string {
	j.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		j.Fatal(err)
	}
	return string(data)
}

func (j *job) review(findings ...schemas.Finding) string {
	return j.write("review.json", map[string]any{"reviewer": map[string]string{"name": "model"}, "findings": append([]schemas.Finding{}, findings...)})
}

func (j *job) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(j.Context(), program, args...)
	cmd.Dir = j.Clone()
	for name, value := range j.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// exits runs a program, demands an exit code, and returns all that it printed.
func (j *job) exits(code int, cmd *exec.Cmd) string {
	j.Helper()
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		j.Fatalf("%v: %v, want exit code %d\n%s", cmd.Args, err, code, output)
	}
	if bytes.Contains(output, []byte(j.Address().Token)) {
		j.Errorf("the token is in the output:\n%s", output)
	}
	return string(output)
}

func (j *job) run(code int, args ...string) string {
	j.Helper()
	return j.exits(code, j.command(filepath.Join(temp, "reviewctl-bin", "reviewctl"), args...))
}

func (j *job) git(args ...string) string {
	j.Helper()
	return strings.TrimSpace(j.exits(0, j.command("git", append([]string{"-c", "user.name=runner", "-c", "user.email=runner@example.invalid"}, args...)...)))
}

// judge runs eval, and returns the report that it saved in report.json.
func (j *job) judge(code int, args ...string) (report schemas.Report) {
	j.Helper()
	j.run(code, append(args, "--format=text", "--format=json="+j.report())...)
	if err := json.Unmarshal([]byte(j.read(j.report())), &report); err != nil {
		j.Fatal(err)
	}
	return report
}

func (j *job) report() string { return filepath.Join(j.dir, "report.json") }

// on finds a report's finding by the code that it cites.
func (j *job) on(report schemas.Report, f schemas.Finding) schemas.ReportFinding {
	j.Helper()
	i := slices.IndexFunc(report.Findings, func(got schemas.ReportFinding) bool { return got.Title == f.Title })
	if i < 0 {
		j.Fatalf("the report lacks %q: %+v", f.Title, report.Findings)
	}
	return report.Findings[i]
}

func (j *job) equal(what string, got, want any) {
	j.Helper()
	if g, w := fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want); g != w {
		j.Errorf("%s:\n got %s\nwant %s", what, g, w)
	}
}

func (j *job) has(text, part string) {
	j.Helper()
	if !strings.Contains(text, part) {
		j.Errorf("%q is not in:\n%s", part, text)
	}
}
