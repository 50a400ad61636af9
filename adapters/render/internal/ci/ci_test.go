package ci

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/render/internal/rendertest"
	"github.com/reviewctl/reviewctl/schemas"
)

// entry is what a consumer makes of one item.
type entry struct {
	fails bool
	path  string
	line  int
}

type consumer struct {
	write func(io.Writer, *schemas.Report) error
	read  func(*testing.T, string) []entry
}

var consumers = map[string]consumer{
	"sarif": {SARIF, readSARIF}, "rdjson": {RDJSON, readRDJSON}, "junit": {JUnit, readJUnit},
	"codequality": {CodeQuality, readCodeQuality}, "github": {Annotations, readAnnotations},
}

func (c consumer) output(t *testing.T, r *schemas.Report) string {
	t.Helper()
	var b strings.Builder
	must(t, c.write(&b, r))
	return b.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type sarifResult struct {
	Level     string
	Message   struct{ Text, Markdown string }
	Locations []sarifLocation
	Related   []sarifLocation `json:"relatedLocations"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct{ URI, URIBaseID string } `json:"artifactLocation"`
		Region   struct{ StartLine int }
	} `json:"physicalLocation"`
}

func sarifResults(t *testing.T, out string) []sarifResult {
	var log struct {
		Runs []struct{ Results []sarifResult }
	}
	must(t, json.Unmarshal([]byte(out), &log))
	return log.Runs[0].Results
}

func readSARIF(t *testing.T, out string) (entries []entry) {
	for _, result := range sarifResults(t, out) {
		at := result.Locations[0].Physical
		uri, err := url.Parse(at.Artifact.URI)
		must(t, err)
		rendertest.CheckMarkdown(t, result.Message.Markdown)
		entries = append(entries, entry{result.Level == "error", uri.Path, at.Region.StartLine})
	}
	return entries
}

func readRDJSON(t *testing.T, out string) (entries []entry) {
	var result struct {
		Diagnostics []struct {
			Message, Severity string
			Original          string `json:"original_output"`
			Location          struct {
				Path  string
				Range struct{ Start struct{ Line int } }
			}
		}
	}
	must(t, json.Unmarshal([]byte(out), &result))
	for _, d := range result.Diagnostics {
		rendertest.CheckMarkdown(t, d.Message)
		rendertest.CheckPrintable(t, "what reviewdog prints", d.Original+"\n"+d.Message)
		entries = append(entries, entry{d.Severity == "ERROR", d.Location.Path, d.Location.Range.Start.Line})
	}
	return entries
}

func readJUnit(t *testing.T, out string) (entries []entry) {
	var suites junitSuites
	must(t, xml.Unmarshal([]byte(out), &suites))
	for _, c := range suites.Suite.Cases {
		entries = append(entries, entry{c.Failure != nil, c.File, c.Line})
	}
	if suites.Tests != len(entries) || suites.Failures != failures(entries) {
		t.Errorf("the counts are wrong:\n%s", out)
	}
	return entries
}

func readCodeQuality(t *testing.T, out string) (entries []entry) {
	var issues []struct {
		Severity string
		Location struct {
			Path  string
			Lines struct{ Begin int }
		}
	}
	must(t, json.Unmarshal([]byte(out), &issues))
	for _, i := range issues {
		entries = append(entries, entry{i.Severity == "blocker" || i.Severity == "critical", i.Location.Path, i.Location.Lines.Begin})
	}
	return entries
}

var annotation = regexp.MustCompile(`^::(error|warning|notice) (?:file=([^:,]*),)?(?:line=(\d+),endLine=\d+,)?title=([^:,]*)::(.*)$`)

func readAnnotations(t *testing.T, out string) (entries []entry) {
	unescape := strings.NewReplacer("%0A", "\n", "%3A", ":", "%2C", ",", "%25", "%").Replace
	for line := range strings.SplitSeq(strings.TrimSuffix(out, "\n"), "\n") {
		parts := annotation.FindStringSubmatch(line)
		if parts == nil {
			t.Fatalf("not an annotation: %q", line)
		}
		rendertest.CheckPrintable(t, "the message", unescape(parts[5]))
		if number, _ := strconv.Atoi(parts[3]); parts[4] != tool {
			entries = append(entries, entry{parts[1] == "error", unescape(parts[2]), number})
		}
	}
	return entries
}

func failures(entries []entry) int {
	return len(slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !e.fails }))
}

func TestOpenFindingsArriveAndOnlyBlockersFail(t *testing.T) {
	for name, c := range consumers {
		nowhere := entry{}
		if name == "sarif" || name == "codequality" {
			nowhere = entry{false, "cache/store.go", 38}
		}
		want := []entry{{true, "cache/store.go", 47}, {true, "cache/evict.go", 20}, nowhere, {false, "cache/100% a#b.go", 8}}
		if got := c.read(t, c.output(t, rendertest.Sample(t))); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestOnlyMergeLooksLikeAPass(t *testing.T) {
	for name, c := range consumers {
		for verdict, want := range map[schemas.Verdict]int{schemas.Merge: 0, schemas.Incomplete: 1, schemas.Rework: 1} {
			r := rendertest.Sample(t)
			r.Verdict, r.Findings = verdict, r.Findings[2:]
			out := c.output(t, r)
			if got := failures(c.read(t, out)); got != want {
				t.Errorf("%s has %d failures for %s", name, got, verdict)
			}
			if want > 0 && !strings.Contains(out, "reviews/gemini.json:31") {
				t.Errorf("%s does not name the cause of %s", name, verdict)
			}
			if name == "sarif" && !strings.Contains(out, `"executionSuccessful": true`) {
				t.Errorf("the invocation is wrong for %s", verdict)
			}
		}
	}
}

func TestPathsSurvive(t *testing.T) {
	for _, path := range []string{"my%20page.md", "a b.go", "a#b.go", "100% done.go", "a:b,c.go", "why?.go", "[id]/é.ts", "a&<b>.go"} {
		for name, c := range consumers {
			r := rendertest.Sample(t)
			r.Findings[0].Locations[0].Path = path
			if got := c.read(t, c.output(t, r))[0].path; got != path {
				t.Errorf("%s turns %q into %q", name, path, got)
			}
		}
	}
}

func TestAReplacementIsOfferedOnlyAtItsOwnLines(t *testing.T) {
	for name, key := range map[string]string{"sarif": "insertedContent", "rdjson": "suggestions"} {
		for want, changes := range map[bool][]func(*schemas.Place){
			true: {func(*schemas.Place) {}},
			false: {
				func(p *schemas.Place) { p.Side = schemas.SideOld },
				func(p *schemas.Place) { p.Line = 0 },
				func(p *schemas.Place) { p.Grounding = schemas.QuoteMissing },
				func(p *schemas.Place) { p.Grounding = schemas.LineMissing },
			},
		} {
			for i, change := range changes {
				r := rendertest.Sample(t)
				change(&r.Findings[0].Locations[0])
				if strings.Contains(consumers[name].output(t, r), key) != want {
					t.Errorf("%s, case %d: offering it is not %t", name, i, want)
				}
			}
		}
	}
}

func firstResult(t *testing.T, r *schemas.Report) sarifResult {
	return sarifResults(t, consumers["sarif"].output(t, r))[0]
}

func TestSARIFKeepsTheRulesThatItsSchemaLacks(t *testing.T) {
	r := rendertest.Sample(t)
	r.Findings[0].Title, r.Findings[0].Locations[0].Path = "T{0} is [a](1)", "/w/a b.go"
	result := firstResult(t, r)
	if !strings.HasPrefix(result.Message.Text, "T{{0}} is [a] (1)") {
		t.Errorf("the text has a placeholder or a link: %q", result.Message.Text)
	}
	if got := result.Locations[0].Physical.Artifact; got.URI != "file:///w/a%20b.go" || got.URIBaseID != "" {
		t.Errorf("an absolute path became %v", got)
	}
	if !strings.Contains(consumers["sarif"].output(t, r), `"columnKind"`) {
		t.Error("a run with results has no columnKind")
	}
}

func TestRelatedLocationsExistAndAreFew(t *testing.T) {
	r := rendertest.Sample(t)
	f := &r.Findings[0]
	ambiguous := f.Locations[0]
	ambiguous.Path, ambiguous.Grounding = "main.go", schemas.Ambiguous
	f.Locations = append([]schemas.Place{f.Locations[0], ambiguous}, slices.Repeat(f.Locations[:1], 2000)...)
	if related := firstResult(t, r).Related; len(related) != 99 || related[0].Physical.Artifact.URI == "main.go" {
		t.Errorf("%d related locations, from %v on", len(related), related[0])
	}
}

func TestJUnitAttachesNoFile(t *testing.T) {
	if out := consumers["junit"].output(t, rendertest.Saturated(t, "[[ATTACHMENT|/w/key]]")); strings.Contains(out, "[[ATTACHMENT|") {
		t.Errorf("a CI server would publish the file:\n%s", out)
	}
}

func FuzzFormats(f *testing.F) {
	rendertest.Seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		r := rendertest.Saturated(t, s)
		for name, c := range consumers {
			out := c.output(t, r)
			if entries := c.read(t, out); len(entries) != 4 || failures(entries) != 2 {
				t.Fatalf("%s: the text changed the findings: %v", name, entries)
			}
			if name == "github" {
				out = strings.ReplaceAll(strings.TrimPrefix(out, "::"), "\n::", "\n")
			}
			rendertest.CheckPrintable(t, name, out)
		}
	})
}
