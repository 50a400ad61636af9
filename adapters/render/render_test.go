package render

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/render/internal/rendertest"
	"github.com/reviewctl/reviewctl/adapters/render/markdown"
	"github.com/reviewctl/reviewctl/schemas"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func rendered(t testing.TB, format string, r *schemas.Report, o Options) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, format, r, o); err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	return b.String()
}

func explained(t testing.TB, r *schemas.Report) string {
	t.Helper()
	var b strings.Builder
	err := ExplainVerdict(&b, r, Options{})
	for i := range r.Findings {
		b.WriteString("\n--\n")
		err = errors.Join(err, ExplainFinding(&b, r, &r.Findings[i], Options{}))
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestGolden(t *testing.T) {
	r := rendertest.Sample(t)
	for name, got := range map[string]string{
		"report.txt":  rendered(t, "text", r, Options{}),
		"report.md":   rendered(t, "markdown", r, Options{}),
		"github.txt":  rendered(t, "github", r, Options{}),
		"agent.txt":   rendered(t, "agent", r, Options{}),
		"line.txt":    rendered(t, "line", r, Options{}),
		"explain.txt": explained(t, r),
		"summary.md":  markdown.Summary(r, 60_000, map[string]bool{"3a9c1e27": true}),
		"comment.md":  markdown.Finding(r.Findings[0]) + "\n",
	} {
		path := filepath.Join("testdata", name)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(path); err != nil || got != strings.ReplaceAll(string(want), "\r\n", "\n") {
			t.Errorf("%s differs (%v); run the test with -update and read the diff", path, err)
		}
	}
}

func TestASavedReportRendersTheSame(t *testing.T) {
	r := rendertest.Sample(t)
	var saved schemas.Report
	if err := schemas.Decode("report", "saved", []byte(rendered(t, "json", r, Options{})), &saved); err != nil {
		t.Fatal(err)
	}
	for _, format := range Names() {
		if rendered(t, format, r, Options{}) != rendered(t, format, &saved, Options{}) {
			t.Errorf("%s differs", format)
		}
	}
	if !reflect.DeepEqual(r, rendertest.Sample(t)) {
		t.Error("rendering changed the report")
	}
}

func TestMinimalReports(t *testing.T) {
	const finding = `{id: "00000000", label: "", title: t, body: "", severity: critical, status: open, blocking: true,
		locations: [], sources: [], trail: []`
	for _, verdict := range []string{"merge", "merge-with-fixes", "rework", "incomplete"} {
		for _, rest := range []string{
			"findings: [], reviewers: []",
			"findings: [" + finding + "}], reviewers: [{name: a, status: failed}]",
			"findings: [" + finding + `, fix: {}, excerpt: {line: 0, lines: [""]}}], reviewers: [], change: {files: []},
				round: 2, progress: {new: ["11111111"], still_open: [], fixed: []}, pull: {unresolved: [{id: t, comments: [{author: a}]}]}`,
		} {
			var r schemas.Report
			document := fmt.Sprintf("{schema: reviewctl/report/v1, verdict: %s, reasons: [], %s}", verdict, rest)
			if err := schemas.Decode("report", "minimal.yaml", []byte(strings.ReplaceAll(document, "\t", " ")), &r); err != nil {
				t.Fatal(err)
			}
			for _, format := range Names() {
				if rendered(t, format, &r, Options{}) == "" && (format != "line" || verdict != "merge") {
					t.Errorf("%s is empty for %s", format, document)
				}
			}
			if !strings.HasPrefix(explained(t, &r), "Verdict: "+verdict) {
				t.Errorf("explain does not start with the verdict of %s", document)
			}
		}
	}
}

func TestColorOnlyPaints(t *testing.T) {
	r := rendertest.Sample(t)
	for _, format := range Names() {
		plain, painted := rendered(t, format, r, Options{}), rendered(t, format, r, Options{Color: true})
		if (plain != painted) != (format == "text") {
			t.Errorf("%s: only text has colour", format)
		}
		if regexp.MustCompile(`(?m)\x1b\[[0-9;]*m`).ReplaceAllString(painted, "") != plain {
			t.Errorf("%s: colour changes the text", format)
		}
	}
}

func TestALongQuoteDoesNotCrowdOutTheText(t *testing.T) {
	r := rendertest.Sample(t)
	r.Findings[0].Body = "```go\n" + strings.Repeat("code\n", 40) + "```\nThe point.\n" + strings.Repeat("More.\n", 20) + "The end."
	out := rendered(t, "text", r, Options{})
	for _, want := range []string{"code\n        … 28 more lines\n\n      The point.\n", "More.\n      … 10 more lines\n"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
	if !strings.Contains(explained(t, r), "The end.") {
		t.Error("explain cuts the body too")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAFailedWriteIsAnError(t *testing.T) {
	for _, format := range Names() {
		if err := Write(fullDisk{}, format, rendertest.Sample(t), Options{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: %v", format, err)
		}
	}
}

func FuzzText(f *testing.F) {
	rendertest.Seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		r := rendertest.Saturated(t, s)
		rendertest.CheckPrintable(t, "text", rendered(t, "text", r, Options{}))
		rendertest.CheckPrintable(t, "explain", explained(t, r))
	})
}

// Whatever a report's texts are, the lines of the agent format that are not marked as data stay the same.
func FuzzAgent(f *testing.F) {
	rendertest.Seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		ownLines := func(s string) string {
			r, out := rendertest.Saturated(t, "x"+s), new(strings.Builder)
			if err := errors.Join(Write(out, "agent", r, Options{}), ExplainToAgent(out, &r.Findings[0])); err != nil {
				t.Fatal(err)
			}
			rendertest.CheckPrintable(t, "agent", out.String()+rendered(t, "line", r, Options{})+rendered(t, "patch", r, Options{}))
			return regexp.MustCompile(`(?m)^\|.*\n`).ReplaceAllString(out.String(), "")
		}
		if got, want := ownLines(s), ownLines(""); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	})
}

func FuzzMarkdown(f *testing.F) {
	rendertest.Seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		out := rendered(t, "markdown", rendertest.Saturated(t, s), Options{})
		rendertest.CheckPrintable(t, "markdown", out)
		rendertest.CheckMarkdown(t, out)
	})
}

func FuzzJSON(f *testing.F) {
	rendertest.Seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		r := rendertest.Saturated(t, strings.ToValidUTF8(s, "?"))
		out := rendered(t, "json", r, Options{})
		rendertest.CheckPrintable(t, "json", out)
		var back schemas.Report
		if err := json.Unmarshal([]byte(out), &back); err != nil || !reflect.DeepEqual(&back, r) {
			t.Fatalf("the report does not come back as it was (%v)", err)
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	for _, size := range []int{30, 300, 3000} {
		r := rendertest.Many(b, size)
		for _, format := range Names() {
			b.Run(fmt.Sprintf("%s/%d", format, size), func(b *testing.B) {
				for b.Loop() {
					if err := Write(io.Discard, format, r, Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
