package schemas

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestDecodeNamesTheFault(t *testing.T) {
	finding := func(more string) string { return "title: A crash\nseverity: critical\n" + more }
	for _, test := range []struct{ schema, document, want string }{
		{"config", "quorom: {}", `f:1: quorom: unknown key; did you mean "quorum"?`},
		{"config", "quorum:\n  Min: 1", `f:2: quorum.Min: unknown key; did you mean "min"?`},
		{"config", "quorum:\n  colour:", `f:2: quorum.colour: unknown key; expected min or required`},
		{"config", "quorum: {min: -1}", `f:1: quorum.min: found -1; expected a whole number, at least 0`},
		{"config", "quorum: {min: 1.5}", `f:1: quorum.min: found 1.5; expected a whole number, at least 0`},
		{"config", "quorum: {min: 99999999999999999999}", `f:1: quorum.min: found 99999999999999999999, which is too large; expected a whole number, at least 0`},
		{"config", "quorum: {required: codex}", `f:1: quorum.required: found "codex"; expected a list`},
		{"config", "quorum:\n  required:\n  - a\n  -", `f:4: quorum.required[1]: found nothing; expected text that is not empty`},
		{"config", "rules:\n  gate.important: {enabled: no}", `f:2: rules["gate.important"].enabled: found "no"; expected true or false`},
		{"config", "reviewers: [{name: a, trust: lwo}]", `f:1: reviewers[0].trust: found "lwo"; expected normal or low; did you mean "low"?`},
		{"config", "reviewers: [codex]", `f:1: reviewers[0]: found "codex"; expected an object with name`},
		{"config", "reviewers: [{nmae: a}]", `f:1: reviewers[0].nmae: unknown key; did you mean "name"?`},
		{"config", "[]", `f:1: found a list; expected an object`},
		{"config", "\"\\e[2J\": 1\n", `f:1: ["\x1b[2J"]: unknown key; expected `},
		{"config", "schema: reviewctl/config/v2\nnovel: 1", `f:1: schema: "reviewctl/config/v2" is newer than reviewctl/config/v1, which this version reads; upgrade reviewctl`},
		{"config", "schema: reviewctl/pull/v1", `f:1: schema: found "reviewctl/pull/v1"; expected a config, not a pull`},
		{"config", "quorum: {}\nquorum: {}", `f:2: does not parse: the key "quorum" is repeated; it is first on line 1`},
		{"config", "quorum: {}\n---\nrules: {}", `f:2: does not parse: a second YAML document starts here`},
		{"ledger", "", `f: the document is empty; expected a ledger`},
		{"pull", "threads: [{id: 1, comments: []}]", `f:1: threads[0].comments: found 0 items; expected at least 1`},
		{"finding", "severity: critical\ntitle: null", `f:2: title: missing; expected text that is not blank`},
		{"finding", `{"severity": "critical", "title": 42}`, `f:1: title: found 42; expected text that is not blank`},
		{"finding", "severity: critical\ntitle: ' '", `f:2: title: found " "; expected text that is not blank`},
		{"finding", "severity: critical\ntitle: " + strings.Repeat("é", 301), `of 301 characters; expected at most 300`},
		{"finding", finding("body: " + strings.Repeat("é", 32769)), `of 65538 bytes; expected at most 65536 bytes`},
		{"finding", finding("confidence: .nan"), `f:3: confidence: found ".nan"; expected a number, at least 0 and at most 1`},
		{"finding", finding("locations: [" + strings.Repeat("{path: a},", 51) + "]"), `f:3: locations: found 51 items; expected at most 50`},
		{"review", "reviewer: {name: a}\nfindings: []\nassessments: [{finding: b, result: Overstated}]", `f:3: assessments[0].severity: missing; expected critical, important or suggestion when result is overstated`},
	} {
		err := Decode(test.schema, "f", []byte(test.document), nil)
		if problems, _ := errors.AsType[Problems](err); len(problems) != 1 || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.80q:\n got %v\nwant %s", test.document, err, test.want)
		}
	}
}

func TestDecodeAcceptsValuesAtTheLimits(t *testing.T) {
	finding := Finding{
		Title: strings.Repeat("é", 300), Body: strings.Repeat("é", 32768), Severity: Critical, Confidence: new(1.0),
	}
	for range 50 {
		finding.Locations = append(finding.Locations, Location{Path: "a", Line: 1e9})
	}
	var got Finding
	if err := Decode("finding", "f", marshal(t, finding), &got); err != nil || !reflect.DeepEqual(got, finding) {
		t.Errorf("the finding did not survive: %v", err)
	}
}

func TestDecodeReadsWhatWasMeant(t *testing.T) {
	const document = "\ufeff---\r\n" + `
quorum: {min: 2.0, required: null}
rules:
  a.b: {enabled: False, since: 2026-01-31, limit: 0x10, padded: 010, unset: ~}
  c.d:
reviewers:
  - &base {name: 007, trust: LOW, levels: {warning: Important}}
  - {<<: *base, name: true}
waivers:
  - {finding: 12345678, reason: r, owner: o, expires: 2026-01-31}
  - {finding: 1234e567, reason: r, owner: o}
  - {finding: 1234e056, reason: r, owner: o}
  - {finding: 00123456, reason: r, owner: o}
  - {finding: 0b101010, reason: r, owner: o}
---
`
	levels := map[string]Severity{"warning": Important}
	want := Config{
		Quorum:    Quorum{Min: new(2)},
		Rules:     map[string]map[string]any{"a.b": {"enabled": false, "since": "2026-01-31", "limit": 16.0, "padded": 10.0}},
		Reviewers: []ReviewerConfig{{Name: "007", Trust: "low", Levels: levels}, {Name: "true", Trust: "low", Levels: levels}},
	}
	for _, id := range []string{"12345678", "1234e567", "1234e056", "00123456", "0b101010"} {
		want.Waivers = append(want.Waivers, Waiver{Finding: id, Reason: "r", Owner: "o"})
	}
	want.Waivers[0].Expires = "2026-01-31"
	var got Config
	if err := Decode("config", "config.yaml", []byte(document), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
	for _, empty := range []string{"", " \n", "# nothing\n", "---\n", "{}", "null"} {
		if err := Decode("config", "config.yaml", []byte(empty), new(Config)); err != nil {
			t.Errorf("%q: %v", empty, err)
		}
	}
}

func TestDecodeListsTheFirstFaultsInOrder(t *testing.T) {
	err := Decode("config", "f", []byte("reviewers:\n"+strings.Repeat("- trust: low\n  scope: 1\n", 100)), nil)
	problems, _ := errors.AsType[Problems](err)
	if len(problems) != maxProblems+1 || problems[maxProblems].Message != "and 150 more" {
		t.Fatalf("got %v", err)
	}
	for i, problem := range problems[:maxProblems] {
		if problem.Line != i+2 {
			t.Errorf("fault %d is %s", i, problem)
		}
	}
}

func TestReportPathsAreRelative(t *testing.T) {
	for path, valid := range map[string]bool{
		"a/b.go": true, "..a/b..": true, "/etc/passwd": false, "../a": false, "a/../b": false, `C:\a`: false, "": false,
	} {
		report := Report{
			Schema: ReportV1, Verdict: Merge, Reasons: []Reason{}, Findings: []ReportFinding{}, Reviewers: []ReportReviewer{},
			Change: &ChangeSummary{Files: []FileSummary{{Path: path, Status: FileAdded}}},
		}
		if err := Validate("report", report); (err == nil) != valid {
			t.Errorf("%q: %v", path, err)
		}
	}
}

func TestValidateMakesNoAllowanceForLetterCase(t *testing.T) {
	err := Validate("finding", map[string]any{"title": "A crash", "severity": "Critical"})
	if want := `severity: found "Critical"; expected critical, important or suggestion; did you mean "critical"?`; fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestDecodeWith(t *testing.T) {
	const source = `
import "list"
#Server: {
	port: *8080 | int & >0
	mode?: "fast" | "safe"
	low?: int
	high?: int
	if low != _|_ {high?: >low}
}
#Plain: {mode?: "fast" | "safe"}
#Embeds: items?: [...{#Plain, id!: string}]
#Either: {a?: string | [...int] & list.UniqueItems(), b?: {x!: int} | {y!: int}}`
	var server struct{ Port int }
	if err := DecodeWith([]byte(source), "#Server", "f", nil, &server); err != nil || server.Port != 8080 {
		t.Errorf("the default was not filled in: %+v, %v", server, err)
	}
	for _, test := range []struct{ definition, document, want string }{
		{"#Plain", "mdoe: fast", `f:1: mdoe: unknown key; did you mean "mode"?`},
		{"#Server", "mode: sfae", `f:1: mode: found "sfae"; expected fast or safe; did you mean "safe"?`},
		{"#Server", "low: 5\nhigh: 3", `f:2: high: invalid value 3 (out of bound >5)`},
		{"#Server", "low: 5\nother: 3", `f:2: other: unknown key; expected port, mode, low or high`},
		{"#Server", "\nport: 0", `f:2: port: found 0`},
		{"#Embeds", "items: [{id: a, mode: fsat}]", `f:1: items[0].mode: found "fsat"; expected fast or safe`},
		{"#Either", "a: true", `f:1: a: found true; expected string or list`},
		{"#Either", "a: [1, 1]", `f:1: a: found a list, which is none of the forms`},
		{"#Either", "b: {x: a}", `f:1: b: found an object, which is none of the forms`},
		{"#Absent", "", "the CUE does not define #Absent"},
	} {
		if err := DecodeWith([]byte(source), test.definition, "f", []byte(test.document), nil); !strings.HasPrefix(fmt.Sprint(err), test.want) {
			t.Errorf("%q:\n got %v\nwant %s", test.document, err, test.want)
		}
	}
}

func TestLine(t *testing.T) {
	for _, document := range []string{"a: 1\nb:\n- x\n- c: 2\n", "{\"a\": 1,\n\"b\":\n[\"x\",\n{\"c\": 2}]}"} {
		for path, want := range map[string]int{"a": 1, "b": 2, "b 0": 3, "b 1 c": 4, "b 2": 0, "b -1": 0, "a b": 0} {
			if got := Line([]byte(document), strings.Fields(path)...); got != want {
				t.Errorf("%s in %q is on line %d, want %d", path, document, got, want)
			}
		}
	}
}

func TestDetect(t *testing.T) {
	for _, test := range []struct{ file, document, want string }{
		{"config.yaml", "schema: reviewctl/pull/v1", "pull"},
		{"a.json", `{"schema": "reviewctl/ledger/v9"}`, "ledger"},
		{`.reviewctl\Config.YML`, "reviewer: []", "config"},
		{"ledger.json", `{"rou`, "ledger"},
		{"pull.json", `{"reviewer": {}, "findings": []}`, "review"},
		{"report.json", `[{"filePath": "a.js"}]`, "review"},
		{"a.sarif", `{"version": "2.1.0", "runs": []}`, "review"},
		{"a.md", "author: somebody", "review"},
	} {
		if got := Detect(test.file, []byte(test.document)); got != test.want {
			t.Errorf("%s holding %s is a %s, want %s", test.file, test.document, got, test.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("quorum: {min: 1}\nrules: {a.b: {x: [1, {y: 2e3}]}}\nreviewers: [&a {name: 1}, {<<: *a}]")
	f.Add(`{"threads": [{"id": 1, "comments": [{"author": "a\u0000\ufeff"}]}], "number": 1e2}`)
	f.Add(`{"schema": "reviewctl/ledger/v1", "rounds": [], "decisions": [], "heard": {"#a": {"round": 1}, "": {}}}`)
	f.Fuzz(func(t *testing.T, document string) {
		for name, into := range map[string]any{"config": new(Config), "pull": new(Pull), "ledger": new(Ledger)} {
			checked := Decode(name, "f.yaml", []byte(document), nil)
			if problems, _ := errors.AsType[Problems](checked); checked != nil && len(problems) == 0 {
				t.Fatalf("the error for a %s lists no problem: %#v", name, checked)
			}
			if err := Decode(name, "f.yaml", []byte(document), into); checked == nil && err != nil {
				t.Fatalf("a valid %s does not fit its Go type: %v", name, err)
			}
		}
	})
}
