//go:build e2e && linux

package bot

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
	"github.com/reviewctl/reviewctl/e2e/internal/githubtest"
)

// The released reviewd wrote this database on the pull request of onGitHub. It finished a review, and was stopped
// with a re-judge and a rerun in its queue.
func TestAnUpgradeFinishesTheReleasesJobs(t *testing.T) {
	stored, err := os.ReadFile("../../testdata/formats/v1/reviewd.db")
	check(t, err)
	database := filepath.Join(t.TempDir(), "reviewd.db")
	check(t, os.WriteFile(database, stored, 0o600))
	c, double, head := onGitHub(t, object{"database": database, "retention": "876000h"})
	c.start(t)
	giteatest.Eventually(t, "the queued jobs to end", func() bool { return len(c.records("job ended")) == 2 })

	jobs, got := c.jobs(t, "owner/app"), ""
	for _, job := range jobs {
		got += fmt.Sprintln(job.Kind, job.State, job.Verdict)
	}
	if want := "rerun done merge-with-fixes\nrejudge done merge-with-fixes\nreview done merge-with-fixes\n"; got != want {
		t.Fatalf("the jobs are\n%swant\n%s", got, want)
	}
	if calls := len(c.model.callsOf("main", head)); calls != 1 {
		t.Errorf("%d calls of the model, want the rerun's alone", calls)
	}
	if status, page := send(t.Context(), http.MethodGet, jobs[2].Report, nil, nil); status != http.StatusOK || !strings.Contains(page, "The total is wrong") {
		t.Errorf("the release's report gives %d %.200s", status, page)
	}
	double.Do(func(s *githubtest.State) {
		if status := s.Status(head, "reviewctl"); !strings.HasPrefix(status.State+" "+status.Description, blocked) {
			t.Errorf("the status is %+v", status)
		}
	})
}
