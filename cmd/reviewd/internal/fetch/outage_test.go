package fetch

import (
	"context"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

func TestAnOutageIsToldFromARefusal(t *testing.T) {
	const down, hangsUp = 0, 1
	for status, want := range map[int]bool{down: true, hangsUp: true, 429: true, 502: true, 503: true, 401: false, 403: false, 404: false} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if status == hangsUp {
				panic(http.ErrAbortHandler)
			}
			w.WriteHeader(status)
		}))
		if status == down {
			server.Close()
		}
		dir := t.TempDir()
		fetcher := New(dir, server.URL, forge.Kind{}.Ref, func(context.Context, string) (string, error) { return token, nil })
		_, err := fetcher.Fetch(t.Context(), store.Pull{Repo: "acme/app", Number: 7}, store.Revision{Base: "main"}, filepath.Join(dir, "job"))
		if err == nil || forge.Transient(err) != want {
			t.Errorf("%d gives %v; want it transient: %t", status, err, want)
		}
		server.Close()
	}
}
