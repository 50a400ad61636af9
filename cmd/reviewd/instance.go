package main

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/child"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/config"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/flow"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/process"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

// instance is what the bot needs before it takes any work.
type instance struct {
	config        config.Config
	webhookSecret string
	forge         *flow.Forge
	child         *child.Runner
	scratch       *process.Scratch
	db            *store.Store
}

// open reads the config and the secrets, opens the database and verifies the sandbox.
func (s *settings) open(ctx context.Context) (*instance, error) {
	in := &instance{}
	var err error
	if in.config, err = config.Load(s.configFile); err != nil {
		return nil, err
	}
	var faults [3]error
	in.webhookSecret, faults[0] = config.RequiredSecret(config.WebhookSecret, "the webhook's secret")
	s.secrets.Add(in.webhookSecret)
	in.forge, faults[1] = flow.NewForge(in.config.Forge, &s.secrets)
	in.child, faults[2] = child.NewRunner(in.config, &s.secrets)
	if err := errors.Join(faults[:]...); err != nil {
		return nil, err
	}
	if in.scratch, err = process.NewScratch(filepath.Join(in.config.DataDir, "work")); err != nil {
		return nil, err
	}
	if in.db, err = s.openStore(ctx, in.config, true); err != nil {
		return nil, errors.Join(err, in.scratch.Close())
	}
	if err := in.child.Verify(ctx, in.scratch.Dir); err != nil {
		return nil, errors.Join(err, in.close())
	}
	return in, nil
}

func (in *instance) close() error { return errors.Join(in.db.Close(), in.scratch.Close()) }

// signIn learns the bot's account. A refusal is the operator's to mend; any other failure may pass.
func (in *instance) signIn(ctx context.Context) (login string, refused bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	login, err = in.forge.Login(ctx)
	return login, forge.Answered(err, http.StatusUnauthorized) || forge.Denied(err) || forge.Missing(err), err
}

func (s *settings) openStore(ctx context.Context, c config.Config, create bool) (*store.Store, error) {
	address, err := c.DatabaseAddress()
	if err != nil {
		return nil, err
	}
	if store.IsPostgres(address) {
		if parsed, err := url.Parse(address); err == nil {
			password, _ := parsed.User.Password()
			s.secrets.Add(password, parsed.Query().Get("password"))
		}
	} else if _, err := os.Stat(address); err != nil && !create {
		return nil, errors.Join(err, errors.New("run this as the bot's user, with the bot's config and "+config.Database))
	}
	return store.Open(ctx, address, c.Timeouts.Lease.Duration)
}
