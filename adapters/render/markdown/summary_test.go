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
			if limit > 40 && !strings.HasPrefix(out, "## reviewctl: Blocked by 2") {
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
	for _, want := range []string{fmt.Sprintf("%d more in the full report.", 2000-listed), "gemini did not finish", "Round 3"} {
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
		links := Links{Pull: rendertest.Repository + "pulls/42", Threads: map[string]string{r.Findings[0].ID: rendertest.Repository + s}}
		for name, out := range map[string]string{"Summary": LinkedSummary(r, 60_000, links), "Comment": Comment(r.Findings[0], "")} {
			rendertest.CheckPrintable(t, name, out)
			rendertest.CheckMarkdown(t, out)
		}
	})
}

func TestEntriesLinkToCodeAndThreads(t *testing.T) {
	r := rendertest.Sample(t)
	r.Change.Head, r.Change.MergeBase = "HEAD", "BASE"
	r.Findings[0].Locations[0].Location = schemas.Location{Path: "a (1)/b#.go", Line: 4, EndLine: 6}
	for pull, want := range map[string]string{
		"https://h.example/o/r/pull/7":               "(https://h.example/o/r/blob/HEAD/a%20%281%29/b%23.go?plain=1#L4-L6) · [thread](https://h.example/t)",
		"https://h.example/o/pull/pulls/7":           "(https://h.example/o/pull/src/commit/BASE/cache/evict.go?display=source#L20)",
		"https://h.example/o/g/r/-/merge_requests/7": "(https://h.example/o/g/r/-/blob/HEAD/a%20%281%29/b%23.go?plain=1#L4-6)",
		"https://h.example/changes/7":                "`a (1)/b#.go:4-6` · [thread]",
	} {
		out := LinkedSummary(r, 60_000, Links{Pull: pull, Threads: map[string]string{r.Findings[0].ID: "https://h.example/t"}})
		if !strings.Contains(out, want) || strings.Contains(out, "/cache/debug.go") {
			t.Errorf("for %s, want %s and no link to a missing file in:\n%s", pull, want, out)
		}
	}
}

func TestACommentGivesOnlyReasonsThatAddSomething(t *testing.T) {
	f := rendertest.Sample(t).Findings[0]
	f.Fix.Replacement = "x"
	f.Trail = append(f.Trail, schemas.Step{Rule: "repo.auth", Effect: schemas.EffectBlock, Reason: "it is in auth code"})
	out := Comment(f, "SUGGESTION")
	want := "then rename it.\n\nSUGGESTION\n\n- Blocks: it is in auth code (repo.auth)\n\n<details><summary>Why this severity</summary>\n\n- Lowered"
	if !strings.Contains(out, want) || strings.Contains(out, "gate.important") {
		t.Errorf("the comment is:\n%s", out)
	}
}

func TestCitedCodeIsShownOnce(t *testing.T) {
	for name, f := range map[string]schemas.ReportFinding{
		"no quote":       {Body: "Wrong."},
		"a quote":        {Body: "See\n\n```go\n  cited(a,  b)\n```\n\nIt is wrong."},
		"a block quote":  {Body: "> `cited(a, b)`\n\nWrong."},
		"a longer quote": {Body: "- See\n  ```\n  first()\n  before()\n  cited(a, b)\n  ```"},
		"other code":     {Body: "```\nother()\n```"},
		"a replacement":  {Fix: &schemas.Fix{Replacement: "mended()"}},
	} {
		f.Locations = []schemas.Place{{Location: schemas.Location{Path: "a.go", Line: 2}}}
		f.Excerpt = &schemas.Excerpt{Line: 1, Lines: []string{"before()", "\tcited(a, b)", "after()"}}
		if out := detail(&f, 1, maxComment); strings.Count(out, "cited(") != 1 {
			t.Errorf("with %s:\n%s", name, out)
		}
	}
}
