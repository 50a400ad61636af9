package web

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store/storetest"
)

func TestEndpoints(t *testing.T) {
	db, err := store.Open(t.Context(), storetest.Database(t), time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	stopping := func(context.Context) error { return errors.New("stopping") }
	server := NewServer(db, stopping, http.NotFoundHandler(), http.NotFoundHandler(), slog.New(slog.DiscardHandler))
	for path, want := range map[string]int{
		"/healthz": 200, "/readyz": 503, "/webhook": 405,
		"/reports/": 404, "/reports/1": 404, "/reports/%00": 404, "/reports/" + store.NewLink(): 404,
	} {
		answer := httptest.NewRecorder()
		server.Handler.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		if answer.Code != want {
			t.Errorf("GET %s = %d, want %d", path, answer.Code, want)
		}
	}
}
