package schemas

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

const goodFinding = `{"title": "Kept", "severity": "critical"}`

func lostFinding(r Review) bool {
	return slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.LostFinding })
}

func TestDecodeReviewRefusesWhatIsNoReview(t *testing.T) {
	for document, want := range map[string]string{
		``:                 "not a review",
		`{}`:               "not a review",
		`[]`:               "not a review",
		`{"error": "406"}`: "not a review",
		`Looks fine.`:      "not a review",
		`{"reviewer": {"name": "a"}, "findings": [{"title": "cu`:                "does not parse: the JSON is cut short",
		`{"reviewer": {"name": "a"}, "findings": [], "findings": []}`:           "does not parse: the key",
		`{"reviewer": {"name": "a"}, "findings": []} {"findings": [1]}`:         "does not parse",
		`{"schema": "reviewctl/review/v2", "reviewer": {}, "findings": []}`:     "upgrade reviewctl",
		`{"schema": "reviewctl/report/v1", "verdict": "merge", "findings": []}`: "not a report",
	} {
		if _, err := DecodeReview("a.json", []byte(document)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", document, err, want)
		}
	}
}

func TestDecodeReviewKeepsWhatIsValid(t *testing.T) {
	const reviewer = `"reviewer": {"name": "codex"}, `
	findings := func(more string) string { return `"findings": [` + goodFinding + more + `]` }
	for _, test := range []struct {
		members, name string
		kept          int
		lost          bool
		message       string
	}{
		{reviewer + findings(`, {"title": "Odd", "severity": "error/warning (cross-agent)"}`), "codex", 1, true, `the finding "Odd" cannot be read: found "error/warning (cross-agent)"`},
		{reviewer + findings(`, null`), "codex", 1, true, "findings[1]: found nothing"},
		{reviewer + findings(`, {"severity": "nit", "body": null}`), "codex", 1, true, "findings[1].title: missing"},
		{reviewer + findings(strings.Repeat(`, 1`, 60)), "codex", 1, true, "and 10 more"},
		{reviewer + `"notes": [` + strings.Repeat(`1, `, 60) + `1], ` + findings(`, 1`), "codex", 1, true, "and 12 more"},
		{reviewer + `"findings": ` + goodFinding, "codex", 0, true, "findings: found an object; expected a list"},
		{reviewer + `"findings": null`, "codex", 0, false, "findings: missing"},
		{reviewer + `"findngs": [` + goodFinding + `]`, "codex", 0, true, `did you mean "findings"?`},
		{reviewer + `"findings": [], "issues": [` + goodFinding + `]`, "codex", 0, true, "issues: unknown key"},
		{reviewer + `"head": null, "mood": "good", ` + findings(""), "codex", 1, false, "mood: unknown key"},
		{reviewer + `"usage": {"seconds": -1}, ` + findings(""), "codex", 1, false, "usage.seconds"},
		{reviewer + `"assessments": [{"finding": "a", "result": "overstated"}], ` + findings(""), "codex", 1, false, "assessments[0].severity"},
		{`"reviewer": {"name": "codex", "kind": "robot"}, ` + findings(""), "codex", 1, false, "reviewer.kind"},
		{`"reviewer": {"name": ""}, ` + findings(""), "file", 1, false, "reviewer.name"},
		{`"reviewer": "codex", ` + findings(""), "file", 1, false, "expected an object with name"},
		{findings(""), "file", 1, false, "reviewer: missing"},
	} {
		got, err := DecodeReview("dir/file.json", []byte("{"+test.members+"}"))
		if err != nil || got.Status != Failed || got.Reviewer.Name != test.name || len(got.Findings) != test.kept ||
			lostFinding(got) != test.lost || !strings.Contains(got.Problems.Error(), test.message) {
			t.Errorf("%.200s:\ngot %+v, %v", test.members, got, err)
		}
	}
}

func TestDecodeReviewMapsSeverities(t *testing.T) {
	got, err := DecodeReview("a.yaml", []byte(`
reviewer: {name: a}
findings:
  - {title: a, severity: P0, id: 1, locations: [{path: a.go, line: 9, end_line: 3}]}
  - {title: b, severity: Important}
  - {title: c, severity: low, original_severity: trivial}
assessments: [{finding: 12345678, result: overstated, severity: Minor}]`))
	want := Review{
		Reviewer: Reviewer{Name: "a"}, File: "a.yaml",
		Findings: []Finding{
			{Title: "a", Severity: Critical, OriginalSeverity: "P0", ID: "1", Locations: []Location{{Path: "a.go", Line: 9, EndLine: 3}}},
			{Title: "b", Severity: Important},
			{Title: "c", Severity: Suggestion, OriginalSeverity: "trivial"},
		},
		Assessments: []Assessment{{Finding: "12345678", Result: "overstated", Severity: Suggestion}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCheckReviewFindsOneFaultAmongMany(t *testing.T) {
	for field, spoil := range map[string]func(*Finding){
		"title":             func(f *Finding) { f.Title = " " },
		"severity":          func(f *Finding) { f.Severity = "" },
		"confidence":        func(f *Finding) { f.Confidence = new(math.NaN()) },
		"locations[0].line": func(f *Finding) { f.Locations[0].Line = -1 },
	} {
		review := modelReview("lint", 200)
		spoil(&review.Findings[150])
		got := CheckReview(review)
		if got.Status != Failed || len(got.Findings) != 199 || len(got.Problems) != 1 || !lostFinding(got) ||
			got.Problems[0].Field != "findings[150]."+field {
			t.Errorf("%s: %d findings and %v", field, len(got.Findings), got.Problems)
		}
		if review.Status != "" || review.Findings[151].ID != "F151" {
			t.Errorf("%s: the argument changed", field)
		}
		if !reflect.DeepEqual(CheckReview(got), got) {
			t.Errorf("%s: a second check changed the review", field)
		}
	}
}

func TestCheckReviewConcurrently(t *testing.T) {
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			review := modelReview(fmt.Sprint("reviewer ", i), 50)
			if got := CheckReview(review); !reflect.DeepEqual(got, review) {
				t.Errorf("a valid review changed: %v", got.Problems)
			}
		})
	}
	group.Wait()
}

func TestAReviewWithTooManyFindingsHasLostThem(t *testing.T) {
	findings := strings.Repeat(`{"title": "a", "severity": "critical"},`, maxFindings) + "{}"
	review, err := DecodeReview("a.json", []byte(`{"reviewer": {"name": "ann"}, "findings": [`+findings+`]}`))
	if err != nil || review.Status != Failed || !review.Problems[0].LostFinding || !strings.Contains(review.Problems.Error(), "at most 100000") || review.Reviewer.Name != "ann" {
		t.Fatalf("got %v, %v and error %v", review.Status, review.Problems, err)
	}
}

func FuzzDecodeReview(f *testing.F) {
	f.Add(string(marshal(f, modelReview("codex", 2))))
	f.Add("reviewer: {name: 1, kind: x}\nfindings: [{title: a, severity: P1, confidence: -0.0}, 1]\nnotes: []\nusage: {seconds: 1e-400}")
	f.Add(`{"reviewer": null, "findings": [{"title": "a", "severity": "nit", "fix": {}, "locations": []}], "problems": 1}`)
	f.Fuzz(func(t *testing.T, document string) {
		review, err := DecodeReview("a.yaml", []byte(document))
		if err != nil {
			return
		}
		if err := Validate("review", review); err != nil {
			t.Fatalf("what was kept is not valid: %v", err)
		}
		if strings.Contains(review.Problems.Error(), "could be validated") {
			t.Fatalf("nothing was kept: %v", review.Problems)
		}
		if before, after := marshal(t, review), marshal(t, CheckReview(review)); !slices.Equal(before, after) {
			t.Fatalf("a second check turned\n%s\ninto\n%s", before, after)
		}
	})
}
