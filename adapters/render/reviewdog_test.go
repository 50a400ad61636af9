//go:build e2e

package render

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/render/internal/rendertest"
	"github.com/reviewctl/reviewctl/schemas"
)

// reviewdog runs the real program on a report, and returns what it printed and whether it failed the run.
func reviewdog(t *testing.T, format, reporter string, r *schemas.Report) (out string, failed bool) {
	t.Helper()
	program := os.Getenv("REVIEWDOG")
	if program == "" {
		t.Fatal("REVIEWDOG is not set; run make e2e-formats")
	}
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, "-f="+format, "-reporter="+reporter, "-filter-mode=nofilter", "-fail-level=error")
	cmd.Dir, cmd.Env = t.TempDir(), []string{"PATH=" + os.Getenv("PATH")}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(rendered(t, format, r, Options{})), &stdout, &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && (!exited || !strings.Contains(stderr.String(), "found at least one issue")) {
		t.Fatalf("reviewdog: %v\n%s", err, stderr.String())
	}
	return stdout.String(), err != nil
}

func TestReviewdogReadsEveryOpenFinding(t *testing.T) {
	for format, nowhere := range map[string]string{"sarif": "cache/store.go:38", "rdjson": ":0"} {
		out, _ := reviewdog(t, format, "rdjson", rendertest.Sample(t))
		var read struct {
			Diagnostics []struct {
				Severity string
				Location struct {
					Path  string
					Range struct{ Start struct{ Line int } }
				}
				Code        struct{ Value string }
				Suggestions []struct{ Text string }
			}
		}
		if err := json.Unmarshal([]byte(out), &read); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, d := range read.Diagnostics {
			got = append(got, fmt.Sprintf("%s %s:%d %s, %d fixes", d.Severity, d.Location.Path, d.Location.Range.Start.Line, d.Code.Value, len(d.Suggestions)))
		}
		want := []string{
			"ERROR cache/store.go:47 review, 1 fixes", "ERROR cache/evict.go:20 review, 0 fixes",
			"WARNING " + nowhere + " review, 0 fixes", "INFO cache/100% a#b.go:8 errcheck, 0 fixes",
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: reviewdog read\n%s", format, strings.Join(got, "\n"))
		}
	}
}

func TestReviewdogPassesOnlyAMerge(t *testing.T) {
	for _, format := range []string{"sarif", "rdjson"} {
		for _, verdict := range []schemas.Verdict{schemas.Merge, schemas.MergeWithFixes, schemas.Incomplete} {
			r := rendertest.Sample(t)
			if r.Verdict = verdict; verdict != schemas.MergeWithFixes {
				r.Findings = r.Findings[2:]
			}
			out, failed := reviewdog(t, format, "local", r)
			if failed != (verdict != schemas.Merge) || !strings.Contains(out, "Nothing limits the size") {
				t.Errorf("%s, %s: failed is %t after\n%s", format, verdict, failed, out)
			}
		}
	}
}
