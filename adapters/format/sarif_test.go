package format

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

const fullSARIF = `{"version": "2.1.0", "runs": [{
  "tool": {"driver": {"name": "scan", "rules": [{"id": "R1", "helpUri": "https://example.com/r1",
    "defaultConfiguration": {"level": "error"}, "messageStrings": {"m": {"text": "{0} is {{{1}}}, see [here](1)"}}}]}},
  "originalUriBaseIds": {"SRC": {"uri": "src/", "uriBaseId": "ROOT"}, "ROOT": {"uri": "file:///C:/my%20repo/"}},
  "artifacts": [{"location": {"uri": "b.go"}}],
  "results": [{"ruleIndex": 0, "message": {"id": "m", "arguments": ["x", "{0}"]}, "baselineState": "unchanged",
    "locations": [
      {"physicalLocation": {"artifactLocation": {"uri": "a.go", "uriBaseId": "SRC"}, "region": {"startLine": 3, "endLine": 5, "endColumn": 1}}},
      {"physicalLocation": {"artifactLocation": {"index": 0}}}],
    "relatedLocations": [{"message": {"text": "from here"}, "physicalLocation": {"artifactLocation": {"uri": "c.go"}, "region": {"startLine": 9}}}],
    "fixes": [{"description": {"text": "Check it."}, "artifactChanges": [{"artifactLocation": {"uri": "a.go", "uriBaseId": "SRC"},
      "replacements": [{"deletedRegion": {"startLine": 3, "endLine": 4}, "insertedContent": {"text": "\tcheck(x)"}}]}]}]
  }]}]}`

func sarifLog(run string) string {
	return `{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"scan","rules":[
		{"id":"E","defaultConfiguration":{"level":"error"},"shortDescription":{"text":"About E"}},{"id":"O"}]},
		"extensions":[{"name":"pack","rules":[{"id":"X","defaultConfiguration":{"level":"note"}}]}]},` + run + `}]}`
}

func sarifResult(t *testing.T, result string) schemas.Finding {
	t.Helper()
	return readComplete(t, sarifLog(`"invocations":[{"executionSuccessful":true,"ruleConfigurationOverrides":[
		{"descriptor":{"id":"O"},"configuration":{"level":"error"}}]}],"results":[{`+result+`}]`)).Findings[0]
}

func TestSARIF(t *testing.T) {
	equal(t, readComplete(t, fullSARIF), schemas.Review{
		Reviewer: schemas.Reviewer{Name: "scan", Kind: schemas.KindTool}, File: "in.txt",
		Findings: []schemas.Finding{{
			Title: "x is {{0}}, see here", Body: "- c.go:9 from here", Severity: schemas.Important, OriginalSeverity: "error",
			Locations: []schemas.Location{{Path: "C:/my repo/src/a.go", Line: 3, EndLine: 4}, {Path: "b.go"}},
			Facts:     schemas.Facts{Rule: "R1", Origin: "pre-existing"}, URL: "https://example.com/r1",
			Fix: &schemas.Fix{Text: "Check it.", Replacement: "\tcheck(x)"},
		}},
	})
}

func TestSARIFLevels(t *testing.T) {
	for result, want := range map[string]string{
		`"ruleId":"unknown"`:                                "suggestion warning",
		`"ruleId":"E"`:                                      "important error",
		`"ruleId":"E/case"`:                                 "important error",
		`"ruleId":"E","ruleIndex":1`:                        "important error",
		`"ruleId":"E","ruleIndex":-1`:                       "important error",
		`"ruleId":"E","level":"Note"`:                       "suggestion note",
		`"ruleId":"E","kind":"review"`:                      "suggestion none",
		`"ruleId":"O"`:                                      "important error",
		`"ruleId":"X"`:                                      "suggestion note",
		`"rule":{"index":0,"toolComponent":{"index":0}}`:    "suggestion note",
		`"rule":{"id":"X","toolComponent":{"name":"pack"}}`: "suggestion note",
		`"Level":"ERROR"`:                                   "important error",
		`"level":"fatal"`:                                   "important fatal",
	} {
		f := sarifResult(t, result)
		equal(t, result+" "+string(f.Severity)+" "+f.OriginalSeverity, result+" "+want)
	}
}

func TestSARIFSuppressions(t *testing.T) {
	for result, want := range map[string]string{
		`"suppressions":[]`:                                               "",
		`"suppressions":[{"kind":"inSource"}]`:                            "suppressed in the source",
		`"suppressions":[{"status":"accepted","justification":"safe"}]`:   "safe",
		`"suppressions":[{"status":"rejected"},{"status":"underReview"}]`: "",
		`"baselineState":"absent"`:                                        "the result was in the baseline and is now absent",
		`"kind":"pass"`:                                                   "the result's kind is pass, which is not a problem",
		`"kind":"fail"`:                                                   "",
	} {
		equal(t, sarifResult(t, result).Suppressed, want)
	}
}

func TestSARIFPaths(t *testing.T) {
	for uri, want := range map[string]string{
		"my%20page.md": "my page.md", "my page.md": "my page.md", "a#b.go": "a#b.go", "100% done.go": "100% done.go",
		"a%2520b+c.go": "a%20b+c.go", "%ff.go": "%ff.go", "file:///w/a.go": "/w/a.go", "file:/w/a.go": "/w/a.go",
		"file://localhost/w/a.go": "/w/a.go", "file:///c%3A/w/a.go": "c:/w/a.go", "file://src/a.go": "src/a.go",
	} {
		equal(t, sarifResult(t, `"locations":[{"physicalLocation":{"artifactLocation":{"uri":"`+uri+`"}}}]`).Locations[0].Path, want)
	}
}

func TestSARIFFindsTheRuleThatIsMeant(t *testing.T) {
	const log = `{"runs":[{"tool":{"driver":{"name":"scan","rules":[{"id":"A"},
		{"id":"A","guid":"0000000A-0000-1000-8000-000000000000","defaultConfiguration":{"level":"error"}},{"id":"O"}]}},
		"invocations":[{"ruleConfigurationOverrides":[
			{"descriptor":{"id":"undescribed"},"configuration":{"level":"error"}},
			{"descriptor":{"id":"O"},"configuration":{"level":"error"}},
			{"descriptor":{"id":"O"},"configuration":{"enabled":true}}]}],"results":[{%s}]}]}`
	for result, want := range map[string]string{
		`"ruleId":"A/case","ruleIndex":1`:                        "error",
		`"rule":{"guid":"0000000a-0000-1000-8000-000000000000"}`: "error",
		`"ruleId":"undescribed"`:                                 "error",
		`"ruleId":"O"`:                                           "error",
		`"ruleId":"other"`:                                       "warning",
		`"ruleId":"O","provenance":{"invocationIndex":-1}`:       "warning",
	} {
		equal(t, result+" "+readComplete(t, fmt.Sprintf(log, result)).Findings[0].OriginalSeverity, result+" "+want)
	}
}

func TestSARIFResultInAnArchiveIsAtTheArchive(t *testing.T) {
	const run = `"artifacts":[{"location":{"uri":"lib/"}},{"location":{"uri":"lib/app.zip"},"parentIndex":0},
		{"location":{"uri":"/a.jar"},"parentIndex":1},{"location":{"uri":"/main.go"},"parentIndex":2},{"offset":9,"parentIndex":1},
		{"location":{"uri":"src"},"roles":["directory"]},{"location":{"uri":"src/b.go"},"parentIndex":5},
		{"location":{"uri":"loop.zip"},"parentIndex":7}],
		"results":[{"message":{"text":"m"},"locations":[{"physicalLocation":{"artifactLocation":{%s},"region":{"startLine":3}}}]}]`
	for artifact, want := range map[string]string{
		`"index":3`: "lib/app.zip", `"uri":"/main.go","index":3`: "lib/app.zip", `"index":4`: "lib/app.zip",
		`"index":1`: "lib/app.zip:3", `"index":6`: "src/b.go:3", `"index":7`: "loop.zip",
	} {
		equal(t, brief(readComplete(t, sarifLog(fmt.Sprintf(run, artifact))).Findings), "suggestion m @"+want)
	}
	equal(t, readComplete(t, sarifLog(fmt.Sprintf(run, `"index":3`))).Findings[0].Body, "- /main.go:3 within lib/app.zip")
}

func TestSARIFBasesInALoopAddNothing(t *testing.T) {
	review := readComplete(t, sarifLog(`"originalUriBaseIds":{"A":{"uri":"x/","uriBaseId":"A"}},
		"results":[{"locations":[{"physicalLocation":{"artifactLocation":{"uri":"a.go","uriBaseId":"A"}}}]}]`))
	equal(t, review.Findings[0].Locations[0].Path, "a.go")
}

func TestSARIFLongBaseIsNotRepeated(t *testing.T) {
	readComplete(t, sarifLog(`"originalUriBaseIds":{"A":{"uri":"`+strings.Repeat("x", 5<<20)+`/","uriBaseId":"A"}},
		"results":[{"locations":[{"physicalLocation":{"artifactLocation":{"uri":"a.go","uriBaseId":"A"}}}]}]`))
}

func TestSARIFNotificationHasTheLevelThatItsInvocationGives(t *testing.T) {
	const run = `"results":[],"invocations":[{"executionSuccessful":true,
		"notificationConfigurationOverrides":[{"descriptor":{"id":"N"},"configuration":{"level":"error"}}],
		"toolExecutionNotifications":[{"descriptor":{"id":"%s"},"message":{"text":"skipped a file"}}]}]`
	wantFailure(t, "", sarifLog(fmt.Sprintf(run, "N")), "the tool failed: skipped a file")
	equal(t, isClean(readComplete(t, sarifLog(fmt.Sprintf(run, "other")))), true)
}

func TestSARIFFailsIfExternalFilesCouldChangeTheVerdict(t *testing.T) {
	const run = `"results":[{"ruleId":"R"}],"externalPropertyFileReferences":{"%s":%s}`
	for name, value := range map[string]string{"results": "[{}]", "invocations": "[{}]", "driver": "{}", "extensions": "[{}]"} {
		equal(t, lostFinding(wantFailure(t, "", sarifLog(fmt.Sprintf(run, name, value)), `"`+name+`" in external files`)), true)
	}
	readComplete(t, sarifLog(fmt.Sprintf(run, "graphs", "[{}]")))
}

func TestSARIFMessages(t *testing.T) {
	equal(t, sarifResult(t, `"message":{"text":"use T{{1}} at {0}"}`).Title, "use T{{1}} at {0}")
	equal(t, sarifResult(t, `"ruleId":"E","message":{"id":"missing"}`).Title, "About E")
	long := strings.Repeat("é word ", 100) + "end"
	f := sarifResult(t, `"message":{"text":"`+long+`\nmore"}`)
	equal(t, strings.Replace(f.Title+f.Body, "……", " ", 1), long+"\n\nmore")
}

func TestSARIFFixOfPartOfALineIsNoReplacement(t *testing.T) {
	f := sarifResult(t, `"locations":[{"physicalLocation":{"artifactLocation":{"uri":"a.go"},"region":{"startLine":3}}}],
		"fixes":[{"artifactChanges":[{"artifactLocation":{"uri":"a.go"},"replacements":[
		{"deletedRegion":{"startLine":3,"startColumn":1,"endColumn":4},"insertedContent":{"text":"let"}}]}]}]`)
	equal(t, f.Fix, &schemas.Fix{Text: "Replace line 3:1 to 3:4 with:\n\n```\nlet\n```"})
}

func TestSARIFFailures(t *testing.T) {
	for document, problem := range map[string]string{
		`{"version":"2.1.0","runs":[]}`:                                        "no runs",
		`{"version":"2.1.0","runs":null}`:                                      "no runs",
		`{"version":"2.1.0","runs":{}}`:                                        "runs: expected a list",
		`{"version":"1.0.0","runs":[{}]}`:                                      `"version" is "1.0.0"`,
		`{"runs":[{"results":[]}]}`:                                            "names no tool",
		sarifLog(`"results":null`):                                             `no "results"`,
		sarifLog(`"results":[]`) + "\n2 issues":                                "in.txt:4: text follows",
		sarifLog(`"results":[{}],"results":[]`):                                `"results" is repeated`,
		sarifLog(`"results":[{"level":"error","LEVEL":"note"}]`):               "is repeated",
		sarifLog(`"results":[{"properties":{"a":1,"a":2}}]`):                   "is repeated",
		sarifLog(`"results":[],"invocations":[{"executionSuccessful":false}]`): "the tool failed",
		sarifLog(`"results":[],"p":` + strings.Repeat("[", 20000)):             "depth",
		sarifLog(`"results":[` + strings.Repeat("{},", 200_000) + `{}]`):       "limit",
		sarifLog(`"results":[],"invocations":[{"toolExecutionNotifications":[{"level":"error","message":{"text":"no memory"}}]}]`):              "no memory",
		sarifLog(`"results":[{"message":{"text":"` + strings.Repeat("{0}", 2000) + `","arguments":["` + strings.Repeat("x", 100_000) + `"]}}]`): "expand",
	} {
		t.Run(problem, func(t *testing.T) { wantFailure(t, "", document, problem) })
	}
}

func TestSARIFResultOfTheWrongShapeLosesNoOther(t *testing.T) {
	review := wantFailure(t, "", sarifLog(`"results":[7,[1],{"message":"x","a":[{}]},{"message":{"text":"kept"}}]`), "results.2.message: expected an object")
	equal(t, brief(review.Findings), "suggestion kept")
	equal(t, lostFinding(review), true)
}

func TestSARIFRunsAreReviewers(t *testing.T) {
	reviews := readAll(t, "", `{"runs":[{"tool":{"driver":{"name":"a"}},"results":[]},{"tool":{"driver":{"name":"b"}}}],"version":"2.1.0"}`)
	equal(t, fmt.Sprintf("%s:%s %s:%s", reviews[0].Reviewer.Name, reviews[0].Status, reviews[1].Reviewer.Name, reviews[1].Status), "a: b:failed")
}

func BenchmarkSARIF(b *testing.B) {
	for _, results := range []int{10_000, 100_000} {
		data := []byte(sarifLog(`"results":[` + strings.Repeat(`{"ruleId":"E","level":"error","message":{"text":"The value of err is never checked"},
		"locations":[{"physicalLocation":{"artifactLocation":{"uri":"pkg/store/file.go"},"region":{"startLine":120,"startColumn":2}}}]},`, results-1) + `{}]`))
		b.Run(fmt.Sprint(results), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				equal(b, len(Read("a.sarif", "", data)[0].Findings), results)
			}
		})
	}
}
