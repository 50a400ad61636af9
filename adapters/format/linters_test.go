package format

import (
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

const fullRDJSON = `{"source": {"name": "lint"}, "severity": "WARNING", "diagnostics": [
  {"message": "Unused\nIt is never read.", "severity": 1, "code": {"value": "U1", "url": "https://example.com/u1"},
   "location": {"path": "a%20b.go", "range": {"start": {"line": 3, "column": 2}}},
   "suggestions": [{"range": {"start": {"line": 3, "column": 1}, "end": {"line": 4, "column": 1}}, "text": "\t_ = x\n"}],
   "relatedLocations": [{"message": "set here", "location": {"path": "c.go", "range": {"start": {"line": 1}}}}]},
  {"message": "Long", "source": {"name": "lll"}}]}`

const fullRDJSONL = `{"message": "One", "source": {"name": "vet"}, "location": {"path": "a.go"}}

{"message": "Two", "source": {"name": "fmt"}, "severity": "INFO", "location": {"path": "b.go", "range": {"start": {"line": 2}, "end": {"line": 4}}}}
`

const fullCheckstyle = `<?xml version="1.0" encoding="UTF-8"?>
<checkstyle version="5.0">
  <file name="src\a.go">
    <error line="3" column="1" severity="ERROR" message="a &lt; é" source="cmp"/>
    <error line="undefined" severity="info" message="Whole file"/>
    <error line="5" message="No severity"/>
    <error line="6" severity="ignore" message="Ignored"/>
  </file>
  <file name="clean.go"/>
</checkstyle>`

func TestRDJSON(t *testing.T) {
	equal(t, readComplete(t, fullRDJSON), schemas.Review{
		Reviewer: schemas.Reviewer{Name: "lint", Kind: schemas.KindTool}, File: "in.txt",
		Findings: []schemas.Finding{{
			Title: "Unused", Body: "It is never read.\n\n- c.go:1 set here", Severity: schemas.Important, OriginalSeverity: "error",
			Locations: []schemas.Location{{Path: "a%20b.go", Line: 3}}, Facts: schemas.Facts{Rule: "U1"}, URL: "https://example.com/u1",
			Fix: &schemas.Fix{Replacement: "\t_ = x"},
		}, {
			Title: "Long", Severity: schemas.Suggestion, OriginalSeverity: "warning", Facts: schemas.Facts{Rule: "lll"},
		}},
	})
	equal(t, isClean(readComplete(t, `{"diagnostics":[]}`)), true)
	equal(t, isClean(readComplete(t, `{"source":{"name":"lint"}}`)), true)
	wantFailure(t, "", `{"source":{"name":"lint"},"error":"crashed"}`, "no list")
	wantFailure(t, "rdjson", `{}`, "no list")
	wantFailure(t, "rdjson", "", "empty")
	wantFailure(t, "", `{"diagnostics":[{"message":"x"}],"diagnostics":[]}`, "repeated")
	wantFailure(t, "", `{"diagnostics":[{"text":"x"}]}`, "not a diagnostic")
}

func TestRDJSONSuggestionIsAReplacementOnlyOfWholeLines(t *testing.T) {
	for span, want := range map[string]schemas.Fix{
		`"start":{"line":3}`:            {Replacement: "x"},
		`"start":{"line":4}`:            {Text: "Replace line 4 with:\n\n```\nx\n```"},
		`"start":{"line":3,"column":1}`: {Text: "Insert at line 3:1:\n\n```\nx\n```"},
		`"start":{"line":3,"column":1},"end":{"line":4,"column":1}`: {Text: "Replace line 3:1 to 4:1 with:\n\n```\nx\n```"},
	} {
		review := readComplete(t, `{"message":"m","location":{"path":"a.go","range":{"start":{"line":3}}},"suggestions":[{"text":"x","range":{`+span+`}}]}`)
		equal(t, *review.Findings[0].Fix, want)
	}
}

func TestRDJSONRelatedLocationMayLackALine(t *testing.T) {
	review := readComplete(t, `{"message":"m","location":{},"related_locations":[{"location":{"path":"file:///w/a.go"}}]}`)
	equal(t, review.Findings[0].Body, "- /w/a.go")
}

func TestProblemNamesTheLineOfItsResult(t *testing.T) {
	wantFailure(t, "", "{\"diagnostics\": [{\"message\": \"m\"}\n,\n {}]}", "in.txt:3: not a diagnostic")
	wantFailure(t, "", "{\"diagnostics\": [7\n,\n {}]}", "in.txt:3: not a diagnostic")
}

func TestLineMayBeWrittenAsProtobufAllows(t *testing.T) {
	diagnostic := func(line string) string {
		return `{"message":"m","location":{"path":"a.go","range":{"start":{"line":` + line + `}}}}`
	}
	for _, line := range []string{`3`, `3.0`, `"3"`} {
		equal(t, brief(readComplete(t, diagnostic(line)).Findings), "important m @a.go:3")
	}
	for _, line := range []string{`3.5`, `"NaN"`, `[3]`} {
		wantFailure(t, "", diagnostic(line), "line: expected a whole number")
	}
}

func TestRDJSONL(t *testing.T) {
	var got []string
	for _, r := range readAll(t, "", fullRDJSONL) {
		got = append(got, r.Reviewer.Name+string(r.Status)+": "+brief(r.Findings))
	}
	equal(t, got, []string{"fmt: suggestion Two @b.go:2-4", "vet: important One @a.go"})
	equal(t, isClean(readAll(t, "rdjsonl", "")[0]), true)
	equal(t, lostFinding(wantFailure(t, "", fullRDJSONL+`{"message": "Thr`, "in.txt:4: the JSON is cut off")), true)
	wantFailure(t, "rdjsonl", `{"error":"406"}`, "not a diagnostic")
	wantFailure(t, "rdjsonl", `{"message":"a","severity":"ERROR","severity":"INFO"}`, "repeated")
}

func TestCheckstyle(t *testing.T) {
	review := readComplete(t, fullCheckstyle)
	equal(t, review.Reviewer, schemas.Reviewer{Name: "in", Kind: schemas.KindTool})
	equal(t, brief(review.Findings), `important a < é @src\a.go:3; suggestion Whole file @src\a.go; important No severity @src\a.go:5; suggestion Ignored @src\a.go:6`)
	equal(t, review.Findings[0].Rule+" "+review.Findings[0].OriginalSeverity, "cmp error")
	equal(t, review.Findings[3].Suppressed != "", true)
	equal(t, isClean(readComplete(t, "<checkstyle/>")), true)
	readComplete(t, `<checkstyle><file name="a.go"><error message="m">Details <b>here</b>.</error></file></checkstyle>`)
}

func TestCheckstyleEncodings(t *testing.T) {
	for _, test := range []struct{ encoding, written, want string }{
		{"ISO-8859-1", "\xe9", "é"}, {"windows-1251", "\xe6", "ж"}, {"Shift_JIS", "\x82\xa0", "あ"}, {"UTF-16", "é", "é"}, {"UTF-8", "\xe9", "é"},
	} {
		review := readComplete(t, strings.NewReplacer("UTF-8", test.encoding, "é", test.written).Replace(fullCheckstyle))
		equal(t, review.Findings[0].Title, "a < "+test.want)
	}
}

func TestCheckstyleFailures(t *testing.T) {
	for document, problem := range map[string]string{
		fullCheckstyle[:150]:                                                 "in.txt:4: the XML is cut off",
		fullCheckstyle + "\n2 issues":                                        "outside the XML",
		`<?xml version="1.0"?>`:                                              "no XML element",
		`<?xml version="1.0"?><inventory/>`:                                  `its root is "inventory"`,
		`<!DOCTYPE c [<!ENTITY a "b">]><checkstyle>&a;</checkstyle>`:         "entity",
		`<checkstyle><file><error severity="error" severity="info"/></file>`: "repeated",
		`<checkstyle><file><violation/></file></checkstyle>`:                 "not part of",
		`<checkstyle><file><exception>boom</exception></file></checkstyle>`:  "exception",
		`<checkstyle><file>&lt;exception&gt;boom</file></checkstyle>`:        `"<exception>boom" stands among the results`,
		"<checkstyle>" + strings.Repeat("<file>", 100):                       "nested",
		"<?xml version='1.0' encoding='x'?><checkstyle a='\xe9'/>":           `encoding "x" is unknown`,
	} {
		t.Run(problem, func(t *testing.T) { wantFailure(t, "", document, problem) })
	}
}
