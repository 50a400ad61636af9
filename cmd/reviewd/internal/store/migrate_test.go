package store

import (
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store/storetest"
)

// testdata/v1.db.gz was written at version 1, and is never written again. Its job 1 is done, with reviews and a
// page. Job 2 is a re-judge whose instance died.
func TestAVersion1DatabaseCarriesOn(t *testing.T) {
	packed, err := os.Open("testdata/v1.db.gz")
	check(t, err)
	defer packed.Close()
	reader, err := gzip.NewReader(packed)
	check(t, err)
	data, err := io.ReadAll(reader)
	check(t, err)
	path := filepath.Join(t.TempDir(), "old.db")
	check(t, os.WriteFile(path, data, 0o600))

	s, ctx := open(t, path), t.Context()
	if old, fresh := columns(t, s), columns(t, open(t, filepath.Join(t.TempDir(), "new.db"))); !slices.Equal(old, fresh) {
		t.Errorf("a migrated database differs from a new one; was a released migration edited?\n%q\n%q", old, fresh)
	}
	if n, err := s.Recover(ctx); n != 1 || err != nil {
		t.Fatalf("took over %d jobs: %v", n, err)
	}
	jobs, err := s.Jobs(ctx, Filter{Pull: pull, Limit: 10})
	if err != nil || len(jobs) != 2 || jobs[1].Verdict != "rework" {
		t.Fatalf("jobs: %+v, %v", jobs, err)
	}
	if reviews, err := s.claim(t, jobs[0]).LatestReviews(ctx); string(reviews) != "[]" {
		t.Errorf("saved reviews: %q, %v", reviews, err)
	}
	if added, err := s.Receive(ctx, Delivery{Pull: pull, Digest: jobs[1].Link}); added || err != nil {
		t.Errorf("a repeat of an old delivery: stored %v, %v", added, err)
	}
}

func columns(t *testing.T, s *Store) []string {
	var all string
	check(t, s.direct().row(t.Context(), `SELECT group_concat(m.name || ' ' || coalesce(c.name || ' ' || c.type, ''), ',')
		FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c WHERE m.tbl_name NOT LIKE 'river%'`).Scan(&all))
	return slices.Sorted(strings.SplitSeq(all, ","))
}

// withNext is today's migrations and one more.
func withNext(t *testing.T, script string) fs.FS {
	files := fstest.MapFS{"migrations/999_next.sql": {Data: []byte(script)}}
	names, err := fs.Glob(migrations, "migrations/*.sql")
	check(t, err)
	for _, name := range names {
		data, err := migrations.ReadFile(name)
		check(t, err)
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestAMigrationIsAppliedWholeAndOnce(t *testing.T) {
	database := storetest.Database(t)
	s := open(t, database)
	job := s.add(t, Review, first)
	const script = "ALTER TABLE jobs ADD COLUMN extra TEXT;"
	if err := s.migrate(t.Context(), withNext(t, script+" NONSENSE;")); err == nil || !strings.Contains(err.Error(), "999_next.sql") {
		t.Fatalf("a broken migration gives %v", err)
	}
	check(t, s.migrate(t.Context(), withNext(t, script)))
	check(t, s.migrate(t.Context(), withNext(t, script)))
	if got := s.reload(t, job); got != job {
		t.Errorf("the job became %+v", got)
	}
	if _, err := Open(t.Context(), database, time.Hour); err == nil || !strings.Contains(err.Error(), "run a newer reviewd") {
		t.Errorf("opening a newer database gives %v", err)
	}
}

func TestInstancesCanStartTogether(t *testing.T) {
	database := storetest.Database(t)
	if !IsPostgres(database) {
		t.Skip("instances share only PostgreSQL")
	}
	var starting sync.WaitGroup
	for range 4 {
		starting.Go(func() {
			s, err := Open(t.Context(), database, time.Hour)
			if err != nil {
				t.Error(err)
				return
			}
			s.Close()
		})
	}
	starting.Wait()
}
