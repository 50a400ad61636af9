// Package apptoken acts as a GitHub App: it mints installation tokens, each for one repository.
package apptoken

import (
	"bytes"
	"context"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/github"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
)

// margin is the life that a token must have left. A fetch uses one token from start to end.
const margin = 15 * time.Minute

// ErrNotInstalled means that the App cannot see a repository.
var ErrNotInstalled = errors.New("the App is not installed there")

// App is a GitHub App. It is safe for concurrent use.
type App struct {
	api     string
	id      int64
	key     *rsa.PrivateKey
	secrets *secret.Set
	client  *http.Client

	mu     sync.Mutex
	tokens map[string]token
}

type token struct {
	Value   string    `json:"token"`
	Expires time.Time `json:"expires_at"`
}

// New returns the App with this id and private key, at the forge with this web address. It adds every token that
// it mints to secrets.
func New(forgeURL string, id int64, pem string, secrets *secret.Set) (*App, error) {
	key, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(pem))
	if err != nil {
		return nil, errors.New("the App's private key is not an RSA key in PEM form; use the .pem file that GitHub gave you")
	}
	server, err := url.Parse(forgeURL)
	if err != nil {
		return nil, err
	}
	api := github.APIRoot(server)
	app := &App{api: api.String(), id: id, key: key, secrets: secrets, tokens: map[string]token{}}
	app.client = forge.Config{Token: app.sign}.Client(api)
	// A renamed repository is redirected, and no token can be minted under its old name.
	app.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return app, nil
}

// Login is the account under which the App writes.
func (a *App) Login(ctx context.Context) (string, error) {
	var app struct{ Slug string }
	if err := a.call(ctx, http.MethodGet, "/app", nil, &app); err != nil {
		return "", fmt.Errorf("signing in as App %d: %w", a.id, err)
	}
	return app.Slug + "[bot]", nil
}

// Token returns a token that works for repo alone.
func (a *App) Token(ctx context.Context, repo string) (string, error) {
	a.mu.Lock()
	t := a.tokens[repo]
	a.mu.Unlock()
	if time.Until(t.Expires) > margin {
		return t.Value, nil
	}
	var installation struct{ ID int64 }
	err := a.call(ctx, http.MethodGet, "/repos/"+repo+"/installation", nil, &installation)
	if forge.Missing(err) {
		err = ErrNotInstalled
	}
	if err != nil {
		return "", fmt.Errorf("finding the App's installation on %s: %w", repo, err)
	}
	_, name, _ := strings.Cut(repo, "/")
	path := fmt.Sprintf("/app/installations/%d/access_tokens", installation.ID)
	t = token{}
	if err := a.call(ctx, http.MethodPost, path, map[string][]string{"repositories": {name}}, &t); err != nil {
		return "", fmt.Errorf("minting a token for %s: %w", repo, err)
	}
	if t.Value == "" {
		return "", fmt.Errorf("minting a token for %s: GitHub's answer has none", repo)
	}
	a.secrets.AddUntil(t.Value, t.Expires)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.tokens[repo] = t
	return t.Value, nil
}

// sign makes the App's own token. GitHub allows ten minutes, and advises starting a minute early in case the
// clocks differ.
func (a *App) sign(context.Context) (string, error) {
	now := time.Now()
	return jwt.NewWithClaims(jwt.SigningMethodRS256, jwt.RegisteredClaims{
		Issuer:    strconv.FormatInt(a.id, 10),
		IssuedAt:  jwt.NewNumericDate(now.Add(-time.Minute)),
		ExpiresAt: jwt.NewNumericDate(now.Add(5 * time.Minute)),
	}).SignedString(a.key)
}

func (a *App) call(ctx context.Context, method, path string, body, into any) (err error) {
	var payload []byte
	if body != nil {
		if payload, err = json.Marshal(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, a.api+path, bytes.NewReader(payload))
	if err != nil {
		return err
	}
	request.Header.Set("Accept", "application/vnd.github+json")
	request.Header.Set("Content-Type", "application/json")
	response, err := a.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return &forge.Error{Method: method, Path: path, Status: response.StatusCode, Message: "check the forge's URL and the repository's name"}
	}
	return json.NewDecoder(response.Body).Decode(into)
}
