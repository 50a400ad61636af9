package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/riverqueue/river/rivermigrate"
)

// A migration's version is its place in name order. A released one is never edited.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrationLock is the PostgreSQL advisory lock that makes instances which start together take turns.
const migrationLock = 0x72657669657764

func (s *Store) migrate(ctx context.Context, files fs.FS) error {
	if s.postgres {
		conn, err := s.db.Conn(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		if _, err := conn.ExecContext(ctx, "SELECT pg_advisory_lock($1)", migrationLock); err != nil {
			return err
		}
		defer func() {
			_, _ = conn.ExecContext(context.WithoutCancel(ctx), "SELECT pg_advisory_unlock($1)", migrationLock)
		}()
	}
	if err := s.transact(ctx, func(q session) error { return applyMigrations(ctx, q, files) }); err != nil {
		return err
	}
	migrator, err := rivermigrate.New(s.driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

func applyMigrations(ctx context.Context, q session, files fs.FS) error {
	names, err := fs.Glob(files, "migrations/*.sql")
	if err != nil {
		return err
	}
	if _, err := q.exec(ctx, `CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)`); err != nil {
		return err
	}
	var version int
	if err := q.row(ctx, `SELECT coalesce(max(version), 0) FROM migrations`).Scan(&version); err != nil {
		return err
	}
	if version > len(names) {
		return fmt.Errorf("it has version %d, and this reviewd knows only up to %d; run a newer reviewd", version, len(names))
	}
	for _, name := range names[version:] {
		script, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if _, err := q.exec(ctx, string(script)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		version++
		if _, err := q.exec(ctx, `INSERT INTO migrations (version) VALUES ($1)`, version); err != nil {
			return err
		}
	}
	return nil
}
