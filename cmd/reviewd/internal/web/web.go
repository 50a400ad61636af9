// Package web serves the bot's endpoints.
package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

// NewServer returns a server that bounds how long and how much a client may send.
func NewServer(db *store.Store, ready func(context.Context) error, webhook, metrics http.Handler, log *slog.Logger) *http.Server {
	mux := http.NewServeMux()
	mux.Handle("POST /webhook", webhook)
	mux.Handle("GET /metrics", metrics)
	mux.Handle("GET /reports/{link}", reports{db, log})
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
		defer cancel()
		if err := ready(ctx); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ready")
	})
	return &http.Server{
		Handler: mux, MaxHeaderBytes: 32 << 10, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 5 * time.Second, ReadTimeout: 15 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
	}
}

// reports serves a job's report to whoever has its link, or says in plain text why there is none.
type reports struct {
	db  *store.Store
	log *slog.Logger
}

func (h reports) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	// The link is the secret, so it must reach no other site, cache or index.
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Robots-Tag", "noindex")
	header.Set("X-Content-Type-Options", "nosniff")
	// The page's own policy says which of its inline parts run. The sandbox keeps it out of the site's origin.
	header.Set("Content-Security-Policy", "sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox; default-src 'none'; "+
		"style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'")

	job, page, err := h.find(r.Context(), r.PathValue("link"))
	switch {
	case errors.Is(err, store.ErrNotFound):
		http.Error(w, "There is no such report. It may have expired.", http.StatusNotFound)
	case err != nil:
		h.log.Error("cannot read a report", "error", err)
		http.Error(w, "The database does not answer.", http.StatusServiceUnavailable)
	case page != nil:
		header.Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(page)
	default:
		header.Set("Content-Type", "text/plain; charset=utf-8")
		if job.Active() {
			header.Set("Refresh", "10")
		}
		fmt.Fprintf(w, "Job %d, a %s of %s at %.12s: %s.\n\n%s\n", job.ID, job.Kind, job.Pull, job.Head, job.State, job.Detail)
	}
}

func (h reports) find(ctx context.Context, link string) (store.Job, []byte, error) {
	if strings.Trim(link, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") != "" {
		return store.Job{}, nil, store.ErrNotFound
	}
	job, err := h.db.JobByLink(ctx, link)
	// Only a verdict that was published is shown. A failed job's status promises the cause.
	if err != nil || job.State != store.Done && job.State != store.Running {
		return job, nil, err
	}
	page, err := h.db.Document(ctx, job.ID, store.Page)
	if errors.Is(err, store.ErrNotFound) {
		return job, nil, nil
	}
	return job, page, err
}
