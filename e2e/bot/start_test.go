//go:build e2e && linux

package bot

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRefusesToStartUnsafeOrUseless(t *testing.T) {
	forge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	defer forge.Close()
	secrets := t.TempDir()
	token := filepath.Join(secrets, "token")
	check(t, os.WriteFile(token, []byte("the-forge-token\n"), 0o600))

	for want, c := range map[string]struct {
		settings object
		env      string
	}{
		"bubblewrap is not installed":     {env: "PATH=" + t.TempDir()},
		"REVIEWD_WEBHOOK_SECRET":          {env: "REVIEWD_WEBHOOK_SECRET="},
		"reviewer main: it has no key":    {env: "MODEL_KEY="},
		"whose token is in REVIEWD_TOKEN": {},
		"org_policy":                      {settings: object{"org_policy": "missing"}},
		"reviewers could read " + token:   {settings: object{"sandbox": object{"memory": "64MiB", "disk": "16MiB", "processes": 64, "mounts": []string{secrets}}}},
	} {
		cluster := newCluster(t, forge.URL, 1, c.settings, append(strings.Fields(c.env), "REVIEWD_TOKEN_FILE="+token)...)
		cmd := cluster.instances[0].command(t, "check")
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), want) {
			t.Errorf("exit code %d: %s\nwant %q", cmd.ProcessState.ExitCode(), out, want)
		}
	}
}
