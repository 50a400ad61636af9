package main

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/build"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/bot"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/fetch"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/flow"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/metrics"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/web"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/webhook"
)

// wrapUp is how long stopped jobs get to take back their writes, after the shutdown timeout.
const wrapUp = 30 * time.Second

func serve(cmd *cobra.Command, s *settings) (err error) {
	ctx := cmd.Context()
	in, err := s.open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, in.close()) }()

	host, _ := os.Hostname()
	name := text.Clip(host, 60) + "-" + rand.Text()[:8]
	log := slog.New(slog.NewJSONHandler(s.secrets.Writer(cmd.ErrOrStderr()), &slog.HandlerOptions{Level: in.config.LogLevel})).With("instance", name)
	login, refused, err := in.signIn(ctx)
	if refused {
		return err
	}
	if err != nil {
		log.Warn("the forge does not answer; deliveries will wait for it", "error", err)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", in.config.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()

	b, server := assemble(in, s, name, log)
	if err := b.Start(ctx); err != nil {
		return err
	}
	log.Info("listening", "address", listener.Addr().String(), "account", login, "version", build.Version())
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
		err = nil
	}
	log.Info("stopping")
	defer log.Info("stopped")
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), in.config.Timeouts.Shutdown.Duration+wrapUp)
	defer cancel()
	// Deliveries are stored to the last, because forges do not send them again.
	return errors.Join(err, b.Stop(ctx), server.Shutdown(ctx))
}

func assemble(in *instance, s *settings, name string, log *slog.Logger) (*bot.Bot, *http.Server) {
	measures := metrics.New(in.db.Count)
	fetcher := fetch.New(in.scratch.Dir, in.config.Forge.URL, in.forge.HeadRef, in.forge.Token)
	work := &flow.Flow{
		Forge: in.forge, Fetcher: fetcher, Child: in.child, Dir: in.scratch.Dir, Secrets: &s.secrets, Metrics: measures, Log: log,
	}
	b := &bot.Bot{
		Config: in.config, Instance: name, Store: in.db, Forge: in.forge, Flow: work.Run, Secrets: &s.secrets, Metrics: measures, Log: log,
		Tidy: func() error { return errors.Join(fetcher.Prune(24*time.Hour), in.scratch.Sweep()) },
	}
	hook := webhook.New(webhook.Options{
		GitHub: in.config.Forge.Kind == "github", GitLab: in.config.Forge.Kind == "gitlab",
		Secret: in.webhookSecret, Allows: in.config.Allows, IsOwn: in.forge.IsOwn,
		Receive: in.db.Receive, Observe: measures.Webhook, Log: log,
	})
	return b, web.NewServer(in.db, b.Ready, hook, measures.Handler(), log)
}
