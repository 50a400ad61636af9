// Package apptoken acts as a GitHub App: it mints installation tokens, each for one repository.
package apptoken

import (
	"context"
	"crypto/rsa"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"
	rest "github.com/google/go-github/v66/github"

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
	api     *rest.AppsService
	id      int64
	key     *rsa.PrivateKey
	secrets *secret.Set

	mu     sync.Mutex
	tokens map[string]*rest.InstallationToken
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
	root := github.APIRoot(server)
	app := &App{id: id, key: key, secrets: secrets, tokens: map[string]*rest.InstallationToken{}}
	client := forge.Config{Token: app.sign}.Client(root)
	// A renamed repository is redirected, and no token can be minted under its old name.
	client.CheckRedirect = func(next *http.Request, _ []*http.Request) error {
		return fmt.Errorf("the forge answered %d; check its URL and the repository's name", next.Response.StatusCode)
	}
	api := rest.NewClient(client)
	api.BaseURL, app.api = root.JoinPath("/"), api.Apps
	return app, nil
}

// Login is the account under which the App writes.
func (a *App) Login(ctx context.Context) (string, error) {
	app, _, err := a.api.Get(ctx, "")
	if err != nil {
		return "", fmt.Errorf("signing in as App %d: %w", a.id, err)
	}
	return app.GetSlug() + "[bot]", nil
}

// Token returns a token that works for repo alone.
func (a *App) Token(ctx context.Context, repo string) (string, error) {
	a.mu.Lock()
	token := a.tokens[repo]
	a.mu.Unlock()
	if time.Until(token.GetExpiresAt().Time) > margin {
		return token.GetToken(), nil
	}
	owner, name, _ := strings.Cut(repo, "/")
	installation, _, err := a.api.FindRepositoryInstallation(ctx, owner, name)
	if forge.Missing(err) {
		err = ErrNotInstalled
	}
	if err != nil {
		return "", fmt.Errorf("finding the App's installation on %s: %w", repo, err)
	}
	token, _, err = a.api.CreateInstallationToken(ctx, installation.GetID(), &rest.InstallationTokenOptions{Repositories: []string{name}})
	if err != nil {
		return "", fmt.Errorf("minting a token for %s: %w", repo, err)
	}
	if token.GetToken() == "" {
		return "", fmt.Errorf("minting a token for %s: GitHub's answer has none", repo)
	}
	a.secrets.AddUntil(token.GetToken(), token.GetExpiresAt().Time)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.tokens[repo] = token
	return token.GetToken(), nil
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
