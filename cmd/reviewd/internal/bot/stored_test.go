package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
	"github.com/reviewctl/reviewctl/schemas"
)

// The released reviewd wrote this database. It finished a review, and was stopped with two jobs in its queue.
func TestTheReleasesDatabaseCarriesOn(t *testing.T) {
	w := newWorld(t)
	stored, err := os.ReadFile("../../../../testdata/formats/v1/reviewd.db")
	w.check(err)
	w.database = filepath.Join(t.TempDir(), "reviewd.db")
	w.check(os.WriteFile(w.database, stored, 0o600))
	w.db, w.config.Repositories, w.config.Retention.Duration = w.open(), []string{"owner/app"}, 100*365*24*time.Hour

	const head = "b6c83c77a43035099576fa02f5be95d421a8ecac"
	w.awaitJobs("review " + head + " done, rejudge " + head + " queued, rerun " + head + " queued")
	if page, err := w.db.Document(t.Context(), 1, store.Page); !bytes.Contains(page, []byte("The total is wrong")) {
		t.Errorf("the finished job's report is %.200s: %v", page, err)
	}
	w.start(func(ctx context.Context, job *store.Lease, _ string) (string, error) {
		saved, err := job.LatestReviews(ctx)
		var reviews []schemas.Review
		decoder := json.NewDecoder(bytes.NewReader(saved))
		decoder.DisallowUnknownFields()
		if fault := decoder.Decode(&reviews); err != nil || fault != nil || len(reviews) != 1 || len(reviews[0].Findings) != 1 {
			t.Errorf("the saved reviews are %+v: %v, %v", reviews, err, fault)
		}
		return "merge", nil
	})
	w.awaitJobs("review " + head + " done, rejudge " + head + " done, rerun " + head + " done")
}
