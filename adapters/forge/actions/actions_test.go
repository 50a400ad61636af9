package actions

import (
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	const github = "GITHUB_ACTIONS=true GITHUB_REPOSITORY=o/r GITHUB_SERVER_URL=https://site "
	for env, want := range map[string]Job{
		"GITHUB_REPOSITORY=o/r":                                           {},
		github + "GITHUB_API_URL=https://api":                             {Kind: "github", URL: "https://api", Repo: "o/r"},
		github + "GITHUB_API_URL=https://site/api/v1":                     {Kind: "gitea", URL: "https://site/api/v1", Repo: "o/r"},
		"GITLAB_CI=true CI_SERVER_URL=https://site CI_PROJECT_PATH=o/g/r": {Kind: "gitlab", URL: "https://site", Repo: "o/g/r"},
		github + "GITEA_ACTIONS=true":                                     {Kind: "gitea", URL: "https://site", Repo: "o/r"},
		"FORGEJO_SERVER_URL=https://f FORGEJO_REPOSITORY=a/b":             {Kind: "forgejo", URL: "https://f", Repo: "a/b"},
	} {
		values := map[string]string{}
		for pair := range strings.FieldsSeq(env) {
			name, value, _ := strings.Cut(pair, "=")
			values[name] = value
		}
		if got := Detect(func(name string) string { return values[name] }); got != want {
			t.Errorf("%s: got %+v, want %+v", env, got, want)
		}
	}
}

var events = map[string]Event{
	`{"pull_request":{"number":7,"head":{"sha":"abc"}}}`: {Number: 7, Head: "abc"},
	`{"issue":{"number":7,"pull_request":{"url":"x"}}}`:  {Number: 7},
	`{"issue":{"number":7,"pull_request":null}}`:         {},
	`{"ref":"refs/heads/main"}`:                          {},
	`{"merge_group":{"head_sha":"h","base_sha":"b","head_ref":"refs/heads/gh-readonly-queue/pr-1-x/pr-12-abc"}}`: {Number: 12, Head: "h", Base: "b", Queued: true},
}

func TestEvents(t *testing.T) {
	for payload, want := range events {
		if got, err := parseEvent([]byte(payload)); got != want || err != nil {
			t.Errorf("%s: got %+v, %v, want %+v", payload, got, err, want)
		}
	}
	for _, payload := range []string{"", `{"merge_group":{}}`, `{"pull_request":7}`} {
		if _, err := parseEvent([]byte(payload)); err == nil {
			t.Errorf("%q was accepted", payload)
		}
	}
}

func FuzzEvent(f *testing.F) {
	for payload := range events {
		f.Add([]byte(payload))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		if e, _ := parseEvent(payload); e.Queued && (e.Head == "" || e.Base == "") {
			t.Errorf("a merge group without commits: %+v", e)
		}
	})
}
