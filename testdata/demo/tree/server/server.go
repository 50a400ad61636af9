// Package server serves uploads over HTTP.
package server

import (
	"fmt"
	"net/http"

	"example.com/uploads/store"
)

// New returns the routes.
func New(uploads *store.Store) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /files", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(w, uploads.Names())
	})
	mux.HandleFunc("PUT /files", func(w http.ResponseWriter, r *http.Request) {
		if err := uploads.Save(r.URL.Query().Get("name"), r.Body); err != nil {
			http.Error(w, "upload failed", http.StatusBadRequest)
			return
		}
		w.WriteHeader(http.StatusCreated)
	})
	return mux
}
