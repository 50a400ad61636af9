package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	forge   = "forge: {kind: gitea, url: 'https://git.example.org/'}\n"
	repos   = "repositories: [Acme/App, tools/*]\n"
	panel   = "reviewers: [{name: a, adapter: claude}]\n"
	minimal = forge + repos + panel
)

func load(t *testing.T, text string) (Config, error) {
	path := filepath.Join(t.TempDir(), "reviewd.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestDefaults(t *testing.T) {
	c, err := load(t, "\ufeff"+strings.ReplaceAll(minimal+"sandbox: {disk: 3GiB}\n", "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	times := c.Timeouts
	if c.Listen != "127.0.0.1:8080" || c.Forge.URL != "https://git.example.org" || c.Sandbox.Disk != 3<<30 || c.Sandbox.Memory != 2<<30 ||
		!filepath.IsAbs(c.Database) || filepath.Dir(c.Database) != c.DataDir || len(c.ReviewOn) != 0 ||
		times.Reviewer.Duration != 50*time.Minute || times.Job.Duration != 55*time.Minute || times.Recovery.Duration != 65*time.Minute {
		t.Errorf("%+v", c)
	}
	for repo, want := range map[string]bool{"acme/app": true, "acme/app2": false, "tools/x": true, "tools2/x": false, "tools/sub/x": true, "acme/app/x": false} {
		if c.Allows(repo) != want {
			t.Errorf("Allows(%q) = %v", repo, !want)
		}
	}
}

func TestTheExampleLoads(t *testing.T) {
	if _, err := Load("../../../../examples/reviewd/reviewd.yaml"); err != nil {
		t.Error(err)
	}
}

func TestTheGitLabExampleLoads(t *testing.T) {
	if c, err := Load("../../../../examples/reviewd/gitlab.yaml"); err != nil || c.Forge.URL != "https://gitlab.com" || !c.Allows("acme/tools/lint") {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestFaults(t *testing.T) {
	reviewer := func(more string) string {
		return forge + repos + "reviewers: [{name: a, adapter: claude, " + more + "}]"
	}
	for text, want := range map[string]string{
		"":                                          "forge",
		minimal + "listn: x":                        `reviewd.yaml:4: listn`,
		minimal + "listen: '8080'":                  "reviewd.yaml:4: listen: write host:port",
		minimal + "timeouts: {reviewer: 55m}":       "to leave time to publish",
		minimal + "timeouts: {job: 70m}":            "recovery (1h5m0s) must be at least 1m above job",
		minimal + "retention: 30d":                  "a duration such as",
		minimal + "retention: 99999999999999h":      "99999999999999h",
		minimal + "sandbox: off":                    "reviewd.yaml:4: sandbox",
		minimal + "sandbox: {memory: 4G}":           "a size such as",
		minimal + "default_reviewers: [b]":          `"b" is not under reviewers`,
		forge + panel + "repositories: []":          "name at least one",
		forge + panel + "repositories: ['*/*']":     "owner/name or owner/*",
		forge + panel + "repositories: [a/b/c]":     "only GitLab has subgroups",
		repos + panel + "forge: {kind: gitea}":      "url is needed",
		reviewer("timeout: 51m"):                    "above timeouts.reviewer",
		reviewer("env: [REVIEWD_TOKEN]"):            "cannot be given",
		reviewer("api_key_env: REVIEWD_LEDGER_KEY"): "cannot be given",
		reviewer("login: true"):                     "no login",
		reviewer("trust: low"):                      "are policy",

		repos + panel + "forge: {kind: gitea, url: 'https://u:hunter2@git.example.org'}":  "leave out the user",
		repos + panel + "forge: {kind: github, token: hunter2}":                           "forge.token",
		repos + panel + "forge: {kind: gitea, url: 'https://git.example.org', app_id: 1}": "only GitHub",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s\ngives %v\nwant %q", text, err, want)
		}
	}
}

func TestSecretsComeFromAVariableOrItsFile(t *testing.T) {
	t.Setenv(Token, "")
	t.Setenv(Token+"_FILE", "")
	if _, err := RequiredSecret(Token, "the token"); err == nil || !strings.Contains(err.Error(), "REVIEWD_TOKEN_FILE") {
		t.Errorf("with neither: %v", err)
	}
	path := filepath.Join(t.TempDir(), "token")
	t.Setenv(Token+"_FILE", path)
	if _, err := Secret(Token); err == nil {
		t.Error("a missing file is no error")
	}
	if err := os.WriteFile(path, []byte("\ufeffabc\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := Secret(Token); got != "abc" {
		t.Errorf("from a file: %q, %v", got, err)
	}
}

func TestTheDatabaseIsAPrivatePathOrAURL(t *testing.T) {
	for _, address := range []string{"host=db password=hunter2", "mysql://me:hunter2@db"} {
		t.Setenv(Database, address)
		if _, err := new(Config).DatabaseAddress(); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gives %v", address, err)
		}
	}
	t.Setenv(Database, "bot.db")
	want, _ := filepath.Abs("bot.db")
	if got := new(Config).PrivatePaths(); got[len(got)-1] != want {
		t.Errorf("the private paths are %q, without %s", got, want)
	}
}
