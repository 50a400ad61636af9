package model

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/schemas"
)

func script(env ...string) schemas.ReviewerConfig {
	return schemas.ReviewerConfig{Name: "me", RunConfig: schemas.RunConfig{Adapter: "command", Command: []string{"true"}, Env: env}}
}

func TestProxyPasswordIsASecret(t *testing.T) {
	t.Setenv("HTTPS_PROXY", "http://me:pass%40word@127.0.0.1:1")
	reviewer, err := New(script(), getenv, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	if secrets := reviewer.Secrets(); !slices.Contains(secrets, "pass%40word") || !slices.Contains(secrets, "pass@word") {
		t.Errorf("got %q", secrets)
	}
}

func TestForgeTokenIsRefusedWithinAnotherVariable(t *testing.T) {
	const token = "forge-token-0123456789"
	env := map[string]string{"GITHUB_TOKEN": token + "\n", "REMOTE": "https://x:" + token + "@forge.example/a.git"}
	_, err := New(script("REMOTE"), func(name string) string { return env[name] }, time.Minute)
	if err == nil || !strings.Contains(err.Error(), "forge token") {
		t.Errorf("got %v", err)
	}
}
