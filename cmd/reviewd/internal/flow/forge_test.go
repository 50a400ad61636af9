package flow

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/bot"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/config"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

// Traefik, for one, answers 404 while the forge's container is gone.
func TestAProxyThatRefusesEverythingIsAnOutage(t *testing.T) {
	t.Setenv(config.Token, "the-forge-token")
	for _, down := range []bool{true, false} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if down || r.URL.Path != "/api/v1/user" {
				http.NotFound(w, r)
				return
			}
			fmt.Fprint(w, `{"login": "bot"}`)
		}))
		t.Cleanup(server.Close)
		f, err := NewForge(config.Forge{Kind: "gitea", URL: server.URL}, new(secret.Set))
		if err != nil {
			t.Fatal(err)
		}
		_, err = f.Pull(t.Context(), store.Pull{Repo: "acme/app", Number: 7})
		if forge.Transient(err) != down || errors.Is(err, bot.ErrNoAccess) == down {
			t.Errorf("with the forge down %t: %v", down, err)
		}
	}
}
