package markdown

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/render/internal/rendertest"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestSummaryKeepsTheVerdictWithinAnyLimit(t *testing.T) {
	for _, r := range []*schemas.Report{rendertest.Sample(t), rendertest.Many(t, 2000)} {
		for limit := -1; limit < 70_000; limit += 1 + max(limit, 0)/12 {
			out := Summary(r, limit, nil)
			if len(out) > max(limit, 0) {
				t.Fatalf("%d bytes with a limit of %d", len(out), limit)
			}
			if limit > 40 && !strings.HasPrefix(out, "## reviewctl: Merge with fixes\n") {
				t.Fatalf("no verdict with a limit of %d:\n%s", limit, out)
			}
			rendertest.CheckMarkdown(t, out)
		}
	}
}

func TestSummaryCountsWhatDoesNotFit(t *testing.T) {
	out := Summary(rendertest.Many(t, 2000), 60_000, nil)
	listed := len(regexp.MustCompile(`(?m)^- \*\*I\d+\*\*`).FindAllString(out, -1))
	if listed < 400 {
		t.Errorf("only %d blockers are listed", listed)
	}
	for _, want := range []string{fmt.Sprintf("%d more in the full report.", 2000-listed), "gemini did not finish", "Exit code 1"} {
		if !strings.Contains(out, want) {
			t.Errorf("the summary lacks %q", want)
		}
	}
}

func TestSummaryGivesInFullOnlyWhatHasNoComment(t *testing.T) {
	out := Summary(rendertest.Sample(t), 60_000, map[string]bool{"3a9c1e27": true})
	for text, want := range map[string]bool{
		"leaves a truncated index": true, "every entry is forgotten": false,
		"races with": true, "can fill the disk": true, "Name the permission bits": false,
	} {
		if strings.Contains(out, text) != want {
			t.Errorf("holding %q is not %t:\n%s", text, want, out)
		}
	}
}

func TestLongTextStaysWithinAComment(t *testing.T) {
	r := rendertest.Saturated(t, "x")
	f := r.Findings[0]
	f.Body = strings.Repeat("&@", 1<<15)
	f.Fix.Text, f.Fix.Diff = f.Body, f.Body
	if out := Finding(f); len(out) > maxComment || !strings.Contains(out, "&amp;@") || !strings.Contains(out, f.ID) {
		t.Errorf("the comment has %d bytes, or lacks its body or id", len(out))
	}
}

func FuzzComments(f *testing.F) {
	rendertest.Seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		r := rendertest.Saturated(t, s)
		for name, out := range map[string]string{"Summary": Summary(r, 60_000, nil), "Finding": Finding(r.Findings[0])} {
			rendertest.CheckPrintable(t, name, out)
			rendertest.CheckMarkdown(t, out)
		}
	})
}
