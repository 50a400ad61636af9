package format

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/reviewctl/reviewctl/schemas"
)

const (
	cleanJSON   = `{"reviewer": {"name": "a"}, "findings": []}`
	blockerJSON = `{"reviewer": {"name": "a"}, "findings": [{"title": "Leak", "severity": "high", "body": "´´´go\nx := T{}\n´´´"}]}`
	blockerYAML = "reviewer: {name: a}\nfindings:\n- title: Leak\n  severity: important\n  body: |\n    ## Critical\n    ´´´json\n    " + cleanJSON + "\n    ´´´\n"
	codexJSON   = `{"findings": [{"title": "[P1] Leak", "body": "b", "confidence_score": 0.5, "priority": 1,
		"code_location": {"absolute_file_path": "/w/a.go", "line_range": {"start": 3, "end": 4}}}],
		"overall_correctness": "patch is incorrect", "overall_explanation": "It leaks.", "overall_confidence_score": 0.9}`
)

func TestDocumentIsFoundInProse(t *testing.T) {
	for name, document := range map[string]string{
		"bare JSON":            blockerJSON,
		"fenced JSON":          "Here it is:\n´´´json\n" + blockerJSON + "\n´´´\nDone.",
		"fence on one line":    "´´´json " + blockerJSON + "´´´",
		"braces before":        "I saw {} and {\"a\": 1} and func() { in the code.\n\n" + blockerJSON,
		"prose after":          blockerJSON + "\n\nThat is all.",
		"in a sentence":        "My review is " + blockerJSON + ", thanks.",
		"after clean Markdown": cleanMarkdown + "\n## Notes\n\n" + blockerJSON,
		"said twice":           blockerJSON + "\nAgain:\n" + blockerJSON,
		"restated":             "## Important\n\n1. **Leak**\n\n´´´json\n" + blockerJSON + "\n´´´\n",
		"bare YAML":            blockerYAML,
		"YAML with a marker":   "# mine\n---\n" + blockerYAML,
		"fenced YAML":          "Here it is:\n\n´´´yaml\n" + blockerYAML + "´´´\n\nDone.",
		"YAML after prose":     "Here is my review:\n\n" + blockerYAML + "\nThat is all.\n",
		"YAML in any order":    "usage: {seconds: 3}\nfindings: [{title: Leak, severity: major}]\nreviewer: {name: a}\n",
	} {
		t.Run(name, func(t *testing.T) {
			review := readComplete(t, document)
			equal(t, review.Reviewer.Name+": "+brief(review.Findings), "a: important Leak")
		})
	}
}

func TestWhatIsNoReviewFails(t *testing.T) {
	for document, problem := range map[string]string{
		"":                              "in.txt: the file is empty",
		" \n":                           "empty",
		"{}":                            "not a review",
		"[]":                            "not a review",
		"null":                          "not a review",
		"[" + cleanJSON + "]":           "not a review",
		"[" + cleanJSON + ",":           "in.txt",
		`{"error":"406"}`:               "not a review",
		`{"review":` + cleanJSON + `}`:  "not a review",
		"Running scan\n" + fullSARIF:    "among other text",
		"Looks fine.":                   `it starts "Looks fine."`,
		"<html><body>502</body></html>": "no review",
		blockerJSON[:60]:                "in.txt:1",
		"\x1f\x8b\x08\x00\x00\x00":      "not text",
		"caf\xe9":                       "line 1 is not UTF-8",
		`{"reviewer":{"name":"a"},"findings":[{"title":"x","severity":"critical"}],"findings":[]}`:        "findings",
		"Intro\n\n´´´json\n{\n\"reviewer\": {\"name\": \"a\"},\n\"findings\": [], \"sumary\": \"\"}\n´´´": "in.txt:6",
		"´´´yaml\nreviewer: {name: a}\nfindings: []\n":                                                    "cut off",
		`{"schema":"reviewctl/report/v1","verdict":"merge","findings":[]}`:                                "a reviewctl report",
		`{"schema":"reviewctl/ledger/v1","rounds":[],"decisions":[]}`:                                     "--ledger",
		"quorum:\n  min: 2\n":                           "a reviewctl config",
		"schema: reviewctl/config/v1\nrules: {}\n":      "a reviewctl config",
		`{"diagnostics":[],` + blockerJSON[1:]:          `both "findings"`,
		`{"runs":[],` + blockerJSON[1:]:                 `both "findings"`,
		strings.Repeat(`{"a":`, 20000):                  "in.txt",
		strings.Repeat(cleanJSON+"\n", maxCandidates+1): "limit",
	} {
		t.Run(document[:min(len(document), 30)], func(t *testing.T) { wantFailure(t, "", document, problem) })
	}
}

func TestQuotedCleanReviewNeverPasses(t *testing.T) {
	quoted := "The diff holds:\n´´´json\n" + cleanJSON + "\n´´´\n"
	for name, test := range map[string]struct{ document, findings string }{
		"own review last":      {quoted + "Mine:\n" + blockerJSON, "important Leak"},
		"own review first":     {blockerJSON + "\n" + quoted, "important Leak"},
		"own review in YAML":   {quoted + "´´´yaml\n" + blockerYAML + "´´´\n", "important Leak"},
		"own review, Codex":    {quoted + codexJSON, "important Leak @/w/a.go:3-4"},
		"own Markdown":         {quoted + "## Critical Issues\n\nC1. **Leak** — ´a.go:3´\n", "critical Leak @a.go:3"},
		"cut in a string":      {quoted + blockerJSON[:60], ""},
		"cut in a key":         {quoted + `{"rev`, ""},
		"cut at the brace":     {quoted + "{", ""},
		"cut at the fence":     {quoted + "´´´json\n", ""},
		"cut YAML":             {quoted + "reviewer:\n  name: a\n", ""},
		"cut Markdown":         {quoted + "## Critical Issues\n", ""},
		"trailing comma":       {quoted + `{"reviewer":{"name":"a"},"findings":[{"title":"x",},]}`, ""},
		"single quotes":        {quoted + `{'findings': [{'title': 'x', 'severity': 'high'}]}`, ""},
		"a finding by itself":  {quoted + `{"title": "x", "severity": "high"}`, ""},
		"prose under Critical": {quoted + "## Critical\n\nThe token is logged.\n", "critical The token is logged."},
		"only in a diff":       {"´´´diff\n+" + cleanJSON + "\n´´´\n", ""},
		"only in a quote":      {"> " + cleanJSON + "\n", ""},
		"another reviewer's":   {quoted + strings.Replace(cleanJSON, `"a"`, `"b"`, 1), ""},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, brief(wantFailure(t, "", test.document, "").Findings), test.findings)
		})
	}
}

func TestUnknownSeverityIsNamedAndLosesNothingElse(t *testing.T) {
	review := wantFailure(t, "", "Here:\n"+`{"reviewer":{"name":"a"},"findings":[
		{"title":"x","severity":"error/warning (cross-agent)"}, {"title":"y","severity":"nit"}]}`, "error/warning (cross-agent)")
	equal(t, brief(review.Findings), "suggestion y")
	equal(t, lostFinding(review), true)
	equal(t, review.Problems[0].Line, 3)
}

func TestCodex(t *testing.T) {
	equal(t, readComplete(t, codexJSON), schemas.Review{
		Reviewer: schemas.Reviewer{Name: "in"}, File: "in.txt", Summary: "It leaks.", Verdict: schemas.RequestChanges,
		Findings: []schemas.Finding{{
			Title: "Leak", Body: "b", Severity: schemas.Important, OriginalSeverity: "p1", Confidence: new(0.5),
			Locations: []schemas.Location{{Path: "/w/a.go", Line: 3, EndLine: 4}},
		}},
	})
	with := func(findings, verdict string) string {
		return `{"findings":[` + findings + `],"overall_correctness":"` + verdict + `"}`
	}
	review := readComplete(t, with(`{"title":"[P0] a","priority":3},{"title":"[P2] b","priority":null},{"title":"c"},{"title":"d","priority":0}`, "patch is incorrect"))
	equal(t, brief(review.Findings), "critical a; suggestion b; important c; critical d")
	equal(t, brief(readComplete(t, with("", "patch is correct")).Findings), "")
	wantFailure(t, "", with("", ""), "overall_correctness")
	wantFailure(t, "", `{"overall_correctness":"patch is correct"}`, "no list of findings")
	wantFailure(t, "", with(`{"title":"a","priority":0,"priority":3}`, ""), `"priority" is repeated`)
	equal(t, lostFinding(wantFailure(t, "", with("", "patch is incorrect"), "lists no finding")), true)
	review = wantFailure(t, "", with(`{"title":"a","priority":7},{"title":["b"]},{"title":"[P1] c"}`, ""), "findings.1.title: expected a string")
	equal(t, brief(review.Findings), "important c")
}

var samples = []string{blockerJSON, blockerYAML, codexJSON, fullMarkdown, consolidatedMarkdown, fullSARIF, fullRDJSON, fullRDJSONL, fullCheckstyle}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	for _, sample := range samples {
		want, sample := readAll(t, "", sample), ticks(sample)
		crlf := strings.ReplaceAll(sample, "\n", "\r\n")
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(sample)
		for _, saved := range []string{crlf, "\ufeff" + sample, little, big, sample + "\n\n"} {
			equal(t, Read("in.txt", "", []byte(saved)), want)
		}
	}
}

func TestNoPrefixOfABlockingReviewIsClean(t *testing.T) {
	for _, sample := range samples {
		sample = ticks(sample)
		for end := range len(sample) {
			reviews := Read("in.txt", "", []byte(sample[:end]))
			if len(reviews) == 1 && isClean(reviews[0]) {
				t.Fatalf("clean: %q", sample[:end])
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add(ticks(sample), uint8(0))
	}
	f.Fuzz(func(t *testing.T, document string, format uint8) {
		formats := append([]string{""}, Names()...)
		readAll(t, formats[int(format)%len(formats)], document)
	})
}

func fuzzFormat(f *testing.F, format string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(ticks(seed))
	}
	f.Fuzz(func(t *testing.T, document string) { readAll(t, format, document) })
}

func FuzzProse(f *testing.F) {
	fuzzFormat(f, "", "A {} b\n´´´yaml\n"+blockerYAML+"´´´\n"+cleanJSON)
}
func FuzzCodex(f *testing.F) { fuzzFormat(f, formatCodex, codexJSON) }
func FuzzMarkdown(f *testing.F) {
	fuzzFormat(f, formatMarkdown, fullMarkdown, consolidatedMarkdown, cleanMarkdown,
		cleanMarkdown+"## Security issues\n### Injection\n1. **Open** ´db.internal:5432´ — ´a.go:3´\n\nVerdict: do not merge\n")
}
func FuzzSARIF(f *testing.F)      { fuzzFormat(f, "sarif", fullSARIF) }
func FuzzRDJSON(f *testing.F)     { fuzzFormat(f, "rdjson", fullRDJSON) }
func FuzzRDJSONL(f *testing.F)    { fuzzFormat(f, "rdjsonl", fullRDJSONL) }
func FuzzCheckstyle(f *testing.F) { fuzzFormat(f, "checkstyle", fullCheckstyle) }
