// Package storetest gives tests an empty database.
package storetest

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Database returns an SQLite file, or a new schema in the PostgreSQL whose URL, with a query, is in
// REVIEWD_TEST_POSTGRES. `make e2e-bot` sets that.
func Database(t testing.TB) string {
	t.Helper()
	address := os.Getenv("REVIEWD_TEST_POSTGRES")
	if address == "" {
		return filepath.Join(t.TempDir(), "a dir #%", "reviewd.db")
	}
	conn, err := pgx.Connect(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(context.Background())
	schema := "test_" + strings.ToLower(rand.Text()[:12])
	if _, err := conn.Exec(t.Context(), "CREATE SCHEMA "+schema); err != nil {
		t.Fatal(err)
	}
	return address + "&search_path=" + schema
}
