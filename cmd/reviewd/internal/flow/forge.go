package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/cmd/internal/flow"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/apptoken"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/bot"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/config"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
	"github.com/reviewctl/reviewctl/schemas"
)

// Forge is the bot's account on the forge: a token, or a GitHub App. It is safe for concurrent use.
type Forge struct {
	config    config.Forge
	kind      forge.Kind
	token     string
	app       *apptoken.App
	ledgerKey string
	login     atomic.Pointer[string]
}

// NewForge reads the account's secrets from the environment and adds them to secrets. It makes no request.
func NewForge(c config.Forge, secrets *secret.Set) (*Forge, error) {
	f := &Forge{config: c}
	var err error
	if f.kind, err = forge.Lookup(c.Kind); err != nil {
		return nil, err
	}
	if f.ledgerKey, err = config.Secret(config.LedgerKey); err != nil {
		return nil, err
	}
	secrets.Add(f.ledgerKey)
	if c.AppID == 0 {
		f.token, err = config.RequiredSecret(config.Token, "the token of the bot's account")
		secrets.Add(f.token)
		return f, err
	}
	key, err := config.RequiredSecret(config.AppKey, "the App's private key")
	if err != nil {
		return nil, err
	}
	secrets.Add(key)
	f.app, err = apptoken.New(c.URL, c.AppID, key, secrets)
	return f, err
}

// Token returns a token for a repository.
func (f *Forge) Token(ctx context.Context, repo string) (string, error) {
	if f.app != nil {
		return f.app.Token(ctx, repo)
	}
	return f.token, nil
}

// HeadRef is the git ref of a pull request's head.
func (f *Forge) HeadRef(number int) string { return f.kind.Ref(number) }

func (f *Forge) open(pull store.Pull, o publish.Options) (*publish.Target, error) {
	o.Kind, o.StatusName, o.Key = f.kind, f.config.StatusContext, f.ledgerKey
	o.Config = forge.Config{
		URL: f.config.URL, Repo: pull.Repo, Number: pull.Number,
		Token: func(ctx context.Context) (string, error) { return f.Token(ctx, pull.Repo) },
	}
	return flow.Connect(o)
}

// Login returns the account's name. It asks the forge until it has had one answer.
func (f *Forge) Login(ctx context.Context) (string, error) {
	if known := f.login.Load(); known != nil {
		return *known, nil
	}
	login, err := f.self(ctx)
	if err == nil {
		f.login.Store(&login)
	}
	return login, err
}

func (f *Forge) self(ctx context.Context) (string, error) {
	if f.app != nil {
		return f.app.Login(ctx)
	}
	// The question is about no pull request, but a target needs one.
	target, err := f.open(store.Pull{Repo: "any/any", Number: 1}, publish.Options{})
	if err != nil {
		return "", err
	}
	login, err := target.Forge().Self(ctx)
	if err != nil {
		return "", fmt.Errorf("asking %s whose token is in %s: %w", f.config.URL, config.Token, err)
	}
	return login, nil
}

// IsOwn reports whether a sender is the bot, as far as that is known without asking.
func (f *Forge) IsOwn(sender string) bool {
	known := f.login.Load()
	return known != nil && strings.EqualFold(*known, sender)
}

// Pull reads a pull request's state.
func (f *Forge) Pull(ctx context.Context, pull store.Pull) (bot.PullState, error) {
	target, err := f.open(pull, publish.Options{})
	if err != nil {
		return bot.PullState{}, err
	}
	p, err := target.Forge().Pull(ctx)
	state := bot.PullState{Revision: store.Revision{Head: p.Head, Base: p.BaseRef}, Open: !p.Closed, Draft: p.Draft}
	if err == nil && state.Open && f.kind.Name == "gitlab" { // it has no required statuses
		var statuses []forge.Status
		statuses, err = target.Forge().Statuses(ctx, p.Head, cmp.Or(f.config.StatusContext, "reviewctl"))
		state.Ungated = len(statuses) == 0 || statuses[len(statuses)-1].State == ""
	}
	return state, f.classify(ctx, err)
}

// CanWrite reports whether a user has write access to a pull request's repository.
func (f *Forge) CanWrite(ctx context.Context, pull store.Pull, user string) (bool, error) {
	target, err := f.open(pull, publish.Options{})
	if err != nil {
		return false, err
	}
	permission, err := target.Forge().Permission(ctx, user)
	return permission == schemas.PermissionAdmin || permission == schemas.PermissionWrite, f.classify(ctx, err)
}

// SetStatus sets a status that is no verdict.
func (f *Forge) SetStatus(ctx context.Context, pull store.Pull, head string, status bot.Status) error {
	target, err := f.open(pull, publish.Options{Fence: status.Fence})
	if err != nil {
		return err
	}
	state := forge.Errored
	if status.Pending {
		state = forge.Pending
	}
	return f.classify(ctx, target.SetStatus(ctx, head, state, status.Description, status.URL))
}

// Passed reports whether a head shows a pass, which may be another pull request's.
func (f *Forge) Passed(ctx context.Context, pull store.Pull, head string) (bool, error) {
	target, err := f.open(pull, publish.Options{})
	if err != nil {
		return false, err
	}
	passed, err := target.Passed(ctx, head)
	return passed, f.classify(ctx, err)
}

// Siblings lists the numbers of the other open pull requests with this head.
func (f *Forge) Siblings(ctx context.Context, pull store.Pull, head string) ([]int, error) {
	target, err := f.open(pull, publish.Options{})
	if err != nil {
		return nil, err
	}
	return target.Siblings(ctx, head)
}

// classify tells an outage, which passes, from a lack of access, which does not. A proxy whose forge is down may answer
// with a refusal or a page of its own, but then does so also when it is asked who the bot is.
func (f *Forge) classify(ctx context.Context, err error) error {
	if err == nil || forge.Transient(err) {
		return err
	}
	if _, down := f.self(ctx); down != nil {
		return fmt.Errorf("%w; %w", &forge.Error{Method: http.MethodGet, Path: f.config.URL, Message: "the forge seems to be down"}, err)
	}
	if forge.Missing(err) || forge.Denied(err) || errors.Is(err, apptoken.ErrNotInstalled) {
		return fmt.Errorf("%w: %w", bot.ErrNoAccess, err)
	}
	return err
}
