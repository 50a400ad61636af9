//go:build e2e && linux

package models

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

// The server stands for the cloud and its token service. It shows what a CLI sends, and refuses it.
func TestAgentReachesItsCloudWithItsOwnSettings(t *testing.T) {
	const (
		aws    = "AWS_REGION=eu-west-1 AWS_ACCESS_KEY_ID=DUMMYID AWS_SECRET_ACCESS_KEY=" + dummyKey
		google = "GOOGLE_APPLICATION_CREDENTIALS=FILE GOOGLE_CLOUD_PROJECT=ours GOOGLE_CLOUD_LOCATION=europe-west1 GOOGLE_VERTEX_BASE_URL=SERVER"
	)
	for name, c := range map[string]struct{ settings, env, want string }{
		"claude on Bedrock": {
			"adapter: claude, model: eu.anthropic.claude-sonnet-4-6", aws + " CLAUDE_CODE_USE_BEDROCK=1 ANTHROPIC_BEDROCK_BASE_URL=SERVER",
			`/model/eu.anthropic.claude-sonnet-4-6/invoke\S* AWS4-HMAC-SHA256 Credential=DUMMYID/\d+/eu-west-1/`,
		},
		// Claude Code takes tokens only from Google itself, so this is its setting for a gateway.
		"claude on Vertex": {
			"adapter: claude, model: claude-sonnet-4-6",
			"CLAUDE_CODE_SKIP_VERTEX_AUTH=1 CLAUDE_CODE_USE_VERTEX=1 ANTHROPIC_VERTEX_PROJECT_ID=ours CLOUD_ML_REGION=europe-west1 ANTHROPIC_VERTEX_BASE_URL=SERVER",
			`/projects/ours/locations/europe-west1/publishers/anthropic/`,
		},
		"gemini on Vertex": {
			"adapter: gemini, model: gemini-3-pro-preview", "GOOGLE_GENAI_USE_VERTEXAI=true GOOGLE_VERTEX_BASE_URL=SERVER GOOGLE_API_KEY=" + dummyKey,
			`/publishers/google/models/\S+ ` + dummyKey,
		},
		"opencode on Bedrock": {
			"adapter: opencode, model: amazon-bedrock/anthropic.claude-sonnet-4-6", aws + " AMAZON_BEDROCK_BASE_URL=SERVER",
			`/model/\S+/converse-stream AWS4-HMAC-SHA256 Credential=DUMMYID/\d+/eu-west-1/`,
		},
		"opencode on Vertex": {"adapter: opencode, model: google-vertex/gemini-3.5-flash", google, `gemini-3.5-flash:streamGenerateContent Bearer exchanged`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var mu sync.Mutex
			var sent strings.Builder
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				mu.Lock()
				defer mu.Unlock()
				fmt.Fprintln(&sent, r.URL.Path, r.Header.Get("Authorization")+r.Header.Get("X-Goog-Api-Key"))
				if w.Header().Set("Content-Type", "application/json"); r.URL.Path != "/token" {
					w.WriteHeader(http.StatusBadRequest)
				}
				fmt.Fprint(w, `{"access_token": "exchanged", "token_type": "Bearer", "expires_in": 3600}`)
			}))
			p := newProject(t, map[string]string{".reviewctl/config.yaml": "sandbox: required\nreviewers: [{name: subject, retries: 0, " + c.settings + "}]"}, map[string]string{})
			write(t, p.home, map[string]string{"google.json": fmt.Sprintf(`{"type": "external_account", "audience": "ours",
"subject_token_type": "urn:ietf:params:oauth:token-type:jwt", "token_url": "%s/token", "credential_source": {"url": "%[1]s/token"}}`, server.URL)})
			p.env = strings.Fields(strings.NewReplacer("SERVER", server.URL, "FILE", filepath.Join(p.home, "google.json")).Replace(c.env))
			review := p.review(3)
			server.Close()
			if review.Status != schemas.Failed || !regexp.MustCompile(c.want).MatchString(sent.String()) {
				t.Errorf("it is %s, because %v; the server got:\n%s", review.Status, review.Problems, &sent)
			}
		})
	}
}
