package apptoken

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
)

func TestMintsKeepsAndRenewsTokens(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	var minted atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, err := jwt.Parse(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), func(*jwt.Token) (any, error) { return &key.PublicKey, nil },
			jwt.WithIssuer("12"), jwt.WithIssuedAt(), jwt.WithExpirationRequired(), jwt.WithValidMethods([]string{"RS256"}))
		if err != nil {
			t.Error(err)
		}
		body, _ := io.ReadAll(r.Body)
		switch request := r.Method + " " + r.URL.Path + " " + strings.TrimSpace(string(body)); request {
		case "GET /app ":
			fmt.Fprint(w, `{"slug":"acme-review"}`)
		case "GET /repos/acme/app/installation ":
			fmt.Fprint(w, `{"id":34}`)
		case "GET /repos/acme/moved/installation ":
			http.Redirect(w, r, "/repos/acme/app/installation", http.StatusMovedPermanently)
		case `POST /app/installations/34/access_tokens {"repositories":["app"]}`:
			n := minted.Add(1)
			life := map[int32]time.Duration{1: time.Minute, 2: time.Hour}[n]
			w.WriteHeader(http.StatusCreated)
			_ = json.NewEncoder(w).Encode(map[string]any{"token": fmt.Sprint("token-", n), "expires_at": time.Now().Add(life)})
		case "GET /repos/acme/busy/installation ":
			fmt.Fprint(w, `{"id":35}`)
		case `POST /app/installations/35/access_tokens {"repositories":["busy"]}`:
			http.Error(w, `{"message":"You have exceeded a secondary rate limit"}`, http.StatusForbidden)
		default:
			http.Error(w, `{"message":"Not Found"}`, http.StatusNotFound)
		}
	}))
	defer server.Close()

	var secrets secret.Set
	app, err := New(server.URL, 12, string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})), &secrets)
	if err != nil {
		t.Fatal(err)
	}
	if login, err := app.Login(t.Context()); login != "acme-review[bot]" {
		t.Errorf("Login = %q, %v", login, err)
	}
	for _, want := range []string{"token-1", "token-2", "token-2"} {
		if got, err := app.Token(t.Context(), "acme/app"); got != want || secrets.Redact(got) == got {
			t.Errorf("Token = %q, %v; want %q, redacted", got, err, want)
		}
	}
	for repo, want := range map[string]string{"acme/other": "not installed", "acme/moved": "301"} {
		if _, err := app.Token(t.Context(), repo); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Token(%s) = %v, want %s", repo, err, want)
		}
	}
	// The bot drops a delivery that is denied.
	if _, err := app.Token(t.Context(), "acme/busy"); forge.Denied(err) || !forge.Transient(err) {
		t.Errorf("a rate limit is taken for a refusal: %v", err)
	}
	if _, err := New(server.URL, 12, "not a key", &secrets); err == nil {
		t.Error("a bad key is accepted")
	}
}
