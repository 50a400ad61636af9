package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"custom": main}) }

// serve stands in for the model gateway, and for a Gitea with one pull request that has one comment.
func serve(w http.ResponseWriter, r *http.Request) {
	switch path := strings.TrimPrefix(r.URL.Path, "/api/v1/repos/acme/shop"); {
	case !strings.HasSuffix(r.Header.Get("Authorization"), " secret-for-tests"):
		w.WriteHeader(http.StatusUnauthorized)
	case path == "/ask":
		fmt.Fprint(w, `{"verdict": "request-changes", "findings": [{"title": "Said by the gateway", "severity": "important"}]}`)
	case path == "/pulls/1":
		fmt.Fprintf(w, `{"user": {"login": "dev"}, "head": {"sha": "%040d"}, "base": {"ref": "main"}}`, 1)
	case path == "/issues/1/comments":
		w.Header().Set("X-Total-Count", "1")
		fmt.Fprint(w, `[{"id": 1, "user": {"login": "ann"}, "body": "Looks right."}]`)
	default:
		fmt.Fprint(w, "[]")
	}
}

func TestTheBinaryKnowsWhatItRegisters(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(serve))
	t.Cleanup(server.Close)
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		env.Setenv("SERVER", server.URL)
		return nil
	}})
}
