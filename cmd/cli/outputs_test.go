package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func TestTheStepSummaryStaysWithinItsLimit(t *testing.T) {
	const limit = 1 << 20
	report := &schemas.Report{Verdict: schemas.MergeWithFixes}
	for range 2000 {
		report.Findings = append(report.Findings, schemas.ReportFinding{
			Title: "A title", Body: strings.Repeat("word ", 200), Severity: schemas.Important, Status: schemas.Open, Blocking: true,
		})
	}
	for _, earlier := range []int{0, limit - 5000, limit - 10} {
		path := filepath.Join(t.TempDir(), "summary.md")
		t.Setenv("GITHUB_STEP_SUMMARY", path)
		if err := os.WriteFile(path, make([]byte, earlier), 0o600); err != nil {
			t.Fatal(err)
		}
		var stderr strings.Builder
		if err := appendStepSummary(&stderr, report); err != nil {
			t.Fatal(err)
		}
		summary, err := os.ReadFile(path)
		if err != nil || len(summary) > limit {
			t.Errorf("after %d bytes, the summary has %d (%v)", earlier, len(summary), err)
		}
		if strings.Contains(string(summary), "Blocked by") == strings.Contains(stderr.String(), "is full") {
			t.Errorf("after %d bytes, want either the verdict or a warning; the warning is %q", earlier, stderr.String())
		}
	}
}
