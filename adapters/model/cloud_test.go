package model

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/schemas"
)

func TestAgentOnACloudNeedsItsCredentialsAndNoKey(t *testing.T) {
	const forgeToken, keyLine = "forge-token-0123456789abc", "LineOfAPrivateKey0123456789"
	file := func(content string) string {
		name := filepath.Join(t.TempDir(), "google.json")
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return name
	}
	account := file(`{"private_key": "-----BEGIN KEY-----\n` + keyLine + `\n"}`)
	for _, c := range []struct {
		config       schemas.RunConfig
		env          string
		want, secret string
	}{
		{env: "CLAUDE_CODE_USE_BEDROCK=1 AWS_BEARER_TOKEN_BEDROCK=" + dummyKey, want: "Bedrock <nil>", secret: dummyKey},
		{env: "CLAUDE_CODE_USE_BEDROCK=1 ANTHROPIC_API_KEY=k", want: "no credentials for Bedrock"},
		{env: "CLAUDE_CODE_USE_BEDROCK=0 AWS_ACCESS_KEY_ID=k", want: "set ANTHROPIC_API_KEY"},
		{env: "CLAUDE_CODE_USE_BEDROCK=1 KEY=k", config: schemas.RunConfig{APIKeyEnv: "KEY"}, want: "the key in KEY <nil>"},
		{env: "CLAUDE_CODE_USE_VERTEX=1 " + googleCredentials + "=" + account, want: "Vertex AI <nil>", secret: keyLine},
		{env: "CLAUDE_CODE_USE_VERTEX=1 " + googleCredentials + "=" + account + ".gone", want: "cannot be read"},
		{env: "CLAUDE_CODE_USE_VERTEX=1 GITHUB_TOKEN=" + forgeToken + " " + googleCredentials + "=" + file(forgeToken), want: "holds a forge token"},
		{env: "CLAUDE_CODE_USE_VERTEX=1", config: schemas.RunConfig{Adapter: "gemini"}, want: "set GEMINI_API_KEY"},
		{env: "GOOGLE_GENAI_USE_VERTEXAI=true GOOGLE_API_KEY=" + dummyKey, config: schemas.RunConfig{Adapter: "gemini"}, want: "Vertex AI <nil>", secret: dummyKey},
		{env: "AWS_ACCESS_KEY_ID=id AWS_SECRET_ACCESS_KEY=" + dummyKey, config: schemas.RunConfig{Adapter: "opencode", Model: "amazon-bedrock/m"}, want: "Bedrock <nil>", secret: dummyKey},
	} {
		env := map[string]string{}
		for pair := range strings.FieldsSeq(c.env) {
			name, value, _ := strings.Cut(pair, "=")
			env[name] = value
		}
		c.config.Adapter, c.config.Command = cmp.Or(c.config.Adapter, "claude"), []string{"./agent"}
		reviewer, err := New(schemas.ReviewerConfig{Name: "me", RunConfig: c.config}, func(name string) string { return env[name] }, time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintln(reviewer.Check()); !strings.Contains(got, c.want) || !slices.Contains(reviewer.Secrets(), c.secret) {
			t.Errorf("%s: got %s with the secrets %q", c.env, got, reviewer.Secrets())
		}
	}
}
