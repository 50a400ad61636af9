package format

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/schemas"
)

// printed holds what tools print, and the findings in it.
var printed = []struct{ name, text, want string }{
	{"go vet", "# example.com/m\n# [example.com/m]\n./a.go:6:2: unreachable code\n", "important unreachable code @./a.go:6"},
	{"go build", "# m\na.go:7:6: A redeclared\n\ta.go:3:6: other declaration of A\n", "important A redeclared @a.go:7"},
	{"golangci-lint", "a.go:3:1: exported func (revive)\nfunc A() {\n^\nb.go:1: file is long (lll)\npackage main\n2 issues:\n* lll: 1\n* revive: 1\n",
		"important exported func @a.go:3; important file is long @b.go:1"},
	{"gcc under make", "gcc -Wall -c a.c\nIn file included from a.c:1:\na.h: In function ‘f’:\n\x1b[01ma.h:4:7:\x1b[m\x1b[K \x1b[35mwarning: \x1b[munused ‘u’ [-Wunused]\n    4 |   int u;\n      |       ^\n" +
		"a.c:6:3: error: too many arguments\na.c:2:5: note: declared here\nmake: *** [Makefile:2: all] Error 1\n", "suggestion unused ‘u’ @a.h:4; important too many arguments @a.c:6"},
	{"javac", "A.java:2: error: cannot find symbol\n int f() { return y; }\n                  ^\n  symbol: variable y\n1 error\n", "important cannot find symbol @A.java:2"},
	{"mypy", "a.py:5: error: Bad type  [return-value]\na.py:5: note: See the manual\nFound 1 error in 1 file (checked 2 source files)\n", "important Bad type @a.py:5"},
	{"pylint", "************* Module a\na.py:1:0: C0114: No docstring (missing-module-docstring)\n\n-----------------------------------\nYour code has been rated at 5.00/10\n",
		"important No docstring (missing-module-docstring) @a.py:1"},
	{"ruff", "F401 [*] ´os´ is unused\n --> a.py:1:8\n  |\n1 | import os\n  |        ^^\n2 |\n  |\nhelp: Remove it\n\nFound 1 error.\n[*] 1 fixable with the ´--fix´ option.\n", "important `os` is unused @a.py:1"},
	{"cargo", "    Checking m v0.1.0\nwarning: unused variable\n --> src/a.rs:2:6\n  |\nnote: defined here\n --> src/b.rs:1:1\n\nerror[E0308]: mismatched types\n --> src/a.rs:3:15\n\nerror: could not compile ´m´ due to 1 previous error\n",
		"suggestion unused variable @src/a.rs:2; important mismatched types @src/a.rs:3"},
	{"shellcheck", "\nIn a.sh line 2:\necho $1\n     ^-- SC2086 (info): Quote it.\n\nDid you mean:\necho \"$1\"\n\nFor more information:\n  https://example.com/SC2086 -- Quote\n", "suggestion Quote it. @a.sh:2"},
	{"shellcheck as gcc", "a.sh:1:1: error: Bad. [SC1000]\na.sh:2:6: note: Quote it. [SC2086]\n", "important Bad. @a.sh:1; suggestion Quote it. @a.sh:2"},
	{"tsc", "src/my app.ts(4,3): error TS2345: Wrong type.\n  Types of 'a' differ.\n", "important Wrong type. @src/my app.ts:4"},
	{"tsc, pretty", "a.ts:1:7 - error TS2322: Wrong type.\n\n1 const a: number = \"x\";\n        ~\n\n  b.ts:1:2 - It is declared here.\n\nFound 1 error in a.ts:1\n", "important Wrong type. @a.ts:1"},
	{"eslint", "\n/w/a.js\n  1:5  warning  'u' is unused  no-unused-vars\n  2:1  error    Undefined      no-undef\n\n✖ 2 problems (1 error, 1 warning)\n", "suggestion 'u' is unused @/w/a.js:1; important Undefined @/w/a.js:2"},
	{"copied from a page", "a.c:1:2:\u00a0error:\u00a0bad\n", "important bad @a.c:1"},
	{"yamllint", "a.yml:3:1: [warning] no start (document-start)\n", "suggestion no start @a.yml:3"},
	{"markdownlint", "a.md:3:81 MD013/line-length Too long\n", "important Too long @a.md:3"},
	{"an annotation that repeats its place", "::error file=a.py,line=1::a.py:1:8: F401 Unused\n", "important Unused @a.py:1"},
	{"hadolint", "Dockerfile:3 DL3008 warning: Pin versions\n", "suggestion Pin versions @Dockerfile:3"},
	{"rubocop", "Inspecting 1 file\nW\n\nOffenses:\n\na.rb:2:3: W: Useless assignment.\n  x = 1\n  ^\n\n1 file inspected, 1 offense detected\n", "suggestion Useless assignment. @a.rb:2"},
	{"windows", `C:\w\a.cs(3,9): warning CS0168: Unused` + "\r\n" + `C:\w\a.go:1:2: bad` + "\r\n", `suggestion Unused @C:\w\a.cs:3; important bad @C:\w\a.go:1`},
	{"annotations", "::group::lint\n::error file=a%2Cb.go,line=3,endLine=4,title=R1::Bad: 100%25%0Amore\n::notice::Hello\n", "important Bad: 100% @a,b.go:3-4; suggestion Hello"},
	{"go test", "--- FAIL: TestA (0.00s)\n    a_test.go:6: got 1\nFAIL\nFAIL\tm\t0.1s\nok  \tm/b\t0.1s\n", "important TestA failed @a_test.go:6"},
	{"pyright", "/w/a.py\n  /w/a.py:6:1 - error: Bad type\n    More of it\n1 error, 0 warnings, 0 informations\n", "important Bad type @/w/a.py:6"},
	{"cppcheck", "Checking a.c ...\na.c:3:4: error: Out of bounds. [index]\n  a[2] = 1;\n   ^\n1/2 files checked 50% done\n", "important Out of bounds. @a.c:3"},
	{"black --check", "would reformat a b.py\n\nOh no! 💥\n1 file would be reformatted.\n", "important The formatter would change this file @a b.py"},
	{"prettier --check", "Checking formatting...\n[warn] a.js\n[warn] Code style issues found in the above file.\n", "important The formatter would change this file @a.js"},
	{"prettier, clean", "Checking formatting...\nAll matched files use Prettier code style!\n", ""},
	{"pytest, clean", "=== test session starts ===\nrootdir: /w\ncollected 2 items\n\ntest_a.py .s   [100%]\n\n=== 1 passed, 1 skipped in 0.01s ===\n", ""},
	{"cargo test, clean", "running 1 test\ntest t ... ok\n\ntest result: ok. 1 passed; 0 failed\n\n   Doc-tests m\n\nrunning 0 tests\n\ntest result: ok. 0 passed; 0 failed\n", ""},
	{"jest, clean", "PASS a.test.js\n  ✓ ok (2 ms)\n\nTest Suites: 1 passed, 1 total\nTests:       1 passed, 1 total\nTime:        0.6 s\n", ""},
	{"vitest, clean", "\n RUN  v3.2.7 /w\n\n ✓ a.test.js (1 test) 2ms\n\n Test Files  1 passed (1)\n      Tests  1 passed (1)\n", ""},
	{"node --test, clean", "✔ ok (1.4ms)\nℹ tests 1\nℹ pass 1\nℹ fail 0\n", ""},
	{"annotations and a closing sentence", "::error file=a.js,line=1::Bad\n\nSome errors were emitted.\n", "important Bad @a.js:1"},
	{"a linter's junit", `<testsuite name="src/a.js"><testcase name="r"><failure message="Bad"/></testcase></testsuite>`, "important r failed @src/a.js"},
	{"pylint's JSON", `[{"type":"convention","obj":"","line":1,"path":"a.py","symbol":"s","message":"Hm","message-id":"C1"}]`, "suggestion Hm @a.py:1"},
	{"ruff's JSON lines", strings.Repeat(`{"code":"F1","filename":"a.py","location":{"row":2},"message":"Bad","noqa_row":2}`+"\n", 2), "important Bad @a.py:2; important Bad @a.py:2"},
	{"pyright's JSON", `{"generalDiagnostics":[{"file":"a.py","severity":"error","message":"Bad","range":{"start":{"line":0},"end":{"line":1}}}],"summary":{"filesAnalyzed":1}}`, "important Bad @a.py:1-2"},
	{"golangci-lint's JSON, clean", `{"Issues":null,"Report":{}}`, ""},
	{"semgrep's JSON", `{"results":[{"check_id":"r","path":"a.go","start":{"line":3},"extra":{"message":"Bad","severity":"ERROR"}}],"errors":[{"level":"warn"}],"paths":{"scanned":["a.go"]}}`, "important Bad @a.go:3"},
	{"detect-secrets", `{"plugins_used":[{}],"results":{"a.py":[{"type":"Keyword","filename":"a.py","line_number":2}]}}`, "important Keyword @a.py:2"},
	{"trufflehog", `{"SourceMetadata":{"Data":{"Filesystem":{"file":"a.py","line":2}}},"DetectorName":"AWS","Raw":"x"}`, "important AWS @a.py:2"},
	{"ruff, clean", "All checks passed!\n", ""},
	{"mypy, clean", "\x1b[1mSuccess: no issues found in 3 source files\x1b[0m\n", ""},
	{"eslint's JSON", `[{"filePath":"/w/a.js","messages":[{"ruleId":"r","severity":2,"message":"Bad","line":2},{"ruleId":null,"severity":1,"message":"Hm","line":3}]},{"filePath":"/w/b.js","messages":[]}]`,
		"important Bad @/w/a.js:2; suggestion Hm @/w/a.js:3"},
	{"code quality", `[{"description":"Bad","check_name":"r","severity":"blocker","location":{"path":"a.rb","lines":{"begin":2,"end":3}}},` +
		`{"description":"Hm","severity":"minor","location":{"path":"b.rb","positions":{"begin":{"line":4}}}}]`, "critical Bad @a.rb:2-3; suggestion Hm @b.rb:4"},
	{"junit", `<?xml version="1.0"?><testsuites><testsuite failures="1"><testcase name="ok"/><testcase name="flaky"><flakyFailure/></testcase><testcase classname="p.SumTest" name="adds">` +
		`<failure message="1 != 2">at org.junit.Assert.fail(Assert.java:89) at p.SumTest.adds(SumTest.java:12)</failure></testcase></testsuite></testsuites>`, "important p.SumTest.adds failed @SumTest.java:12"},
	{"junit, clean", `<testsuite><testcase name="ok"/></testsuite>`, ""},
	{"go test -json", events("start", "run T", "run T/a", "output T/a     a_test.go:6: got 1", "fail T/a", "fail T", "pass U", "fail"), "important T/a in m/p failed @/m/p/a_test.go:6"},
	{"go test -json, a panic outside tests", events("start", "pass T", "fail"), "important The tests of m/p failed"},
	{"go test -json, clean", events("start", "run T", "pass T", "pass"), ""},
	{"gofmt", gofmtDiff, "important The formatter would change these lines @a.go:2; important The formatter would change these lines @a.go:3-5"},
	{"go's coverage", "mode: set\nm/a.go:3.10,4.2 1 1\n", ""},
	{"lcov", "TN:\nSF:a.js\nDA:1,1\nend_of_record\n", ""},
	{"cobertura", cobertura, ""},
}

const (
	gofmtDiff = "diff a.go.orig a.go\n--- a.go.orig\n+++ a.go\n@@ -1,5 +1,4 @@\n package a\n-func A( ) {\n+func A() {\n \tx()\n-\n }\n"
	cobertura = `<?xml version="1.0"?><!DOCTYPE coverage SYSTEM "x.dtd"><coverage><sources><source>/w/src</source></sources><packages><package><classes>` +
		`<class filename="a.py"><lines><line number="1" hits="2"/><line number="2" hits="0"/></lines></class></classes></package></packages></coverage>`
)

// events writes go test -json from "action test output".
func events(all ...string) string {
	var b strings.Builder
	for _, e := range all {
		parts := append(strings.SplitN(e, " ", 3), "", "")
		b.WriteString(`{"Time":"2026-01-02T03:04:05Z","Action":"` + parts[0] + `","Package":"m/p","Test":"` + parts[1] + `","Output":"` + parts[2] + `"}` + "\n")
	}
	return b.String()
}

func TestToolsAreReadAsTheyPrint(t *testing.T) {
	for _, c := range printed {
		for saved, text := range map[string]string{"": c.text, ", from Windows": "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n")} {
			t.Run(c.name+saved, func(t *testing.T) {
				review := readComplete(t, text)
				equal(t, review.Reviewer.Kind, schemas.KindTool)
				equal(t, brief(review.Findings), c.want)
			})
		}
	}
}

func TestAnErrorAmongAToolsLinesIsNeverLost(t *testing.T) {
	var known []string
	for _, c := range printed {
		if detect([]byte(c.text)).Name == "lines" {
			known = append(known, c.text)
		}
	}
	planted := []string{"x/y.c:3:1: error: planted\n", "x/y.go:3:1: planted\n", "x/y.py:3: planted\n", "x/y.ts(3,1): error TS1005: planted\n", "::error file=y.go,line=3::planted\n"}
	rapid.Check(t, func(t *rapid.T) {
		lines := slices.Collect(strings.Lines(strings.Join(rapid.SliceOfN(rapid.SampledFrom(known), 1, 3).Draw(t, "outputs"), "")))
		lines = slices.Insert(lines, rapid.IntRange(0, len(lines)).Draw(t, "at"), rapid.SampledFrom(planted).Draw(t, "error"))
		review := Read("in.txt", "lines", []byte(strings.Join(lines, "")))[0]
		if review.Status != schemas.Failed && !strings.Contains(brief(review.Findings), "important planted") {
			t.Fatalf("%s gave %s", strings.Join(lines, ""), brief(review.Findings))
		}
	})
}

func TestAWrittenReviewIsNeverTakenForAToolsLines(t *testing.T) {
	for _, text := range []string{
		"a.go:12: this leaks the lock\n",
		"a.go:12:3: critical: SQL injection\n",
		"a.go:12:3: nit: rename\n",
		"Do not merge.\n\na.go:12:3: leaks\n",
		"a.go:12:3: leaks\nthe whole design is wrong too\n",
		"a.go:12:3: leaks\n\nVerdict: reject\n",
		"# Review\n\na.go:12:3: leaks\n",
		"- a.go:12:3: leaks\n",
		"See a.go:12:3: it leaks\n",
		"```\na.go:12:3: leaks\n```\n",
		"reviewer: {name: a}\nsummary: |\n  a.go:1:2: error: x\nfindings: []\n",
		"Critical: a.go:12 leaks\n\n```\nTest Suites: 1 failed, 1 total\n```\n",
		"The lock leaks.\n\nTests: 3 passed, 3 total\n",
		"All checks passed!\n\nBut the lock leaks.\n",
	} {
		if review := readAll(t, "", text)[0]; review.Reviewer.Kind == schemas.KindTool {
			t.Errorf("%q was read as a tool's output", text)
		}
	}
}

func TestAToolThatDidNotFinishHasFailed(t *testing.T) {
	for _, c := range []struct{ format, text, problem string }{
		{"lines", "usage: lint [flags]\n  -v  be verbose\n", "the tool failed"},
		{"lines", "bash: line 1: ruff: command not found\n", "the tool failed"},
		{"lines", "something odd\n", "has no result"},
		{"lines", "# example.com/m\n", "has no result"},
		{"", "a.py:1:1: warning: hm\nTraceback (most recent call last):\n  File \"x\", line 1\n", "the tool failed"},
		{"", "a.c:1:1: warning: hm\ncollect2: error: ld returned 1 exit status\n", "the tool failed"},
		{"", "a.c:1:1: warning: hm\nmake: *** [all] Error 1\n", "gave no error that could be read"},
		{"", "a.js:1:1: warning: hm\nBuild failed with exit code 2\n", "gave no error that could be read"},
		{"", "a.rs:1:1: warning: hm\n\nrunning 1 test\ntest it ... FAILED\n", "gave no error that could be read"},
		{"", "./a.md:3: teh ==> the\n", "give it as lines:FILE"},
		{"", "a.py:1:1: F401 hm\nFound 7 errors.\n", "counts 7 results"},
		{"lines", "check: Failed to load std.cfg\nnofile:0:0: information: Install it again [cfg]\n", "the tool failed"},
		{"lines", "a.c:1:1: error: old\nAnalysis timed out after 60s\n", "the tool failed"},
		{"lines", "a.c:1:1: warning: hm\n\nWorker 2 hit an exception.\n", "may have failed"},
		{"lines", "=== 1 passed, 1 error in 0.1s ===\n", "may have failed"},
		{"lines", "running 0 tests\n\ntest result: ok. 0 passed; 0 failed\n", "has no result"},
		{"lines", "Secret: key_MadeUp0123456789abcd\n", `"Secret: key_[mask]"`},
		{"", "Finding:     a = 'hunter22'\nSecret:      hunter22\nRuleID:      key\nFile:        a.py\nLine:        2\n", "console text"},
		{"", "FAIL a.test.js\n  ● Test suite failed to run\n\n      at f (lib/r.js:4:1)\n\nTest Suites: 1 failed, 1 passed, 2 total\nTests:       1 passed, 1 total\n", "tests failed"},
		{"", " Test Files  1 failed | 1 passed (2)\n      Tests  1 passed (1)\n", "tests failed"},
		{"", "ℹ pass 1\nℹ fail 0\nℹ cancelled 1\n", "gave no error that could be read"},
		{"", "usage: scan [-h]\n            [-l | --level {low,high}]\n", "the tool failed"},
		{"", "[]\n", "declare its format"},
		{"tooljson", `[{"title":"Bad"}]`, "not the JSON of a known tool"},
		{"", `{"errors":[{"filename":"a.py","reason":"syntax error"}],"generated_at":"","metrics":{},"results":[]}`, "a.py syntax error"},
		{"", `{"results":[],"errors":[],"paths":{"scanned":[]}}`, "checked nothing"},
		{"", `{"Issues":[],"Report":{"Error":"timeout"}}`, "the tool failed"},
		{"", `{"Issues":[{}],"Report":{}}`, "neither a message nor a rule"},
		{"", gofmtDiff + "Killed\n", "no part of a diff"},
		{"govet", "panic: runtime error\n", "the tool failed"},
		{"tsc", "error TS5083: Cannot read file 'tsconfig.json'.\n", "the tool failed"},
		{"black", "Usage: black [OPTIONS] SRC\n", "the tool failed"},
		{"errorformat=%f|%l|%m\n%-G%.%#", "odd text\n", "has no result"},
		{"errorformat=%f|%l|%m", "a.go|1|bad\nKilled\n", "the tool failed"},
		{"errorformat=%f%", "", "is invalid"},
		{"errorformat=nothing", "", "neither a named"},
		{"eslint", `[{"filePath":"a.js","messages":[{"severity":2`, "cut off"},
		{"eslint", `[{"filePath":"a.js","errorCount":1,"messages":[]}]`, "not one of ESLint's"},
		{"codequality", `[{}]`, "no \"description\""},
		{"", `<testsuites></testsuites>`, "no test ran"},
		{"", `<testsuite><testcase><skipped/></testcase></testsuite>`, "no test ran"},
		{"", `<testsuite failures="1"><testcase/></testsuite>`, "lists none"},
		{"", `<testsuite><testcase/>`, "cut off"},
		{"", `<testsuite><testcase/></testsuite><testsuite/>`, "outside the XML"},
		{"", events("start", "pass T"), "cut off"},
		{"", events("start", "skip"), "no test ran"},
		{"", events("start", "pass T", "pass") + "signal: killed\n", "not an event"},
		{"", strings.TrimSuffix(gofmtDiff, " }\n"), "damaged or cut off"},
		{"", gofmtDiff + "b.go:1:1: expected 'package'\n", "no part of a diff"},
		{"diff", "oops\n", "no part of a diff"},
		{"", "mode: set\n", "no lines"},
		{"", "mode: set\na.go:1.1,999999999.1 1 1\n", "limit"},
		{"", "SF:a.js\nDA:1,1\n", "cut off"},
	} {
		wantFailure(t, c.format, c.text, c.problem)
	}
}

func TestErrorformatsAreRead(t *testing.T) {
	for _, c := range []struct{ format, text, want string }{
		{"puppet-lint", "a.pp - WARNING: long on line 3\n", "suggestion long @a.pp:3"},
		{"errorformat=tslint", "a.ts[3, 1]: no semicolon\n", "important no semicolon @a.ts:3"},
		{"mypy", "a.py:3:9: error: in a shape that is newer than the pattern\n", "important in a shape that is newer than the pattern @a.py:3"},
		{"govet", "", ""},
		{"errorformat=%t|%f|%l|%m", "W|a.go|3|hm\nE|a.go|4|" + strings.Repeat(" ", 70_000) + "\nE|a.go|5|bad\n", "suggestion hm @a.go:3; important bad @a.go:5"},
		{"errorformat=%EERROR %m\n%Z  at %f line %l", "ERROR bad\n  at a.pl line 2\n", "important bad @a.pl:2"},
		{"errorformat=%f|%l|%m\n%-GNothing to report", "Nothing to report\n", ""},
	} {
		review := readAll(t, c.format, c.text)[0]
		equal(t, brief(review.Findings), c.want)
	}
}

func TestAFailedTestThatWasNotReadRulesOutAMerge(t *testing.T) {
	review := readAll(t, "", "=== FAILURES ===\ntest_a.py:2: AssertionError\n=== 1 failed, 1 passed in 0.03s ===\n")[0]
	equal(t, losesFinding(review), true)
}

func TestACleanRunPassesWhenItsFormatIsDeclared(t *testing.T) {
	for format, text := range map[string]string{"diff": "All done! ✨\n2 files would be left unchanged.\n", "tooljson": "[]\n", "codequality": "[]"} {
		review := readAll(t, format, text)[0]
		equal(t, len(review.Findings)+len(review.Problems), 0)
	}
}

func TestAFormattersDiffGivesReplacements(t *testing.T) {
	findings := readComplete(t, gofmtDiff).Findings
	equal(t, []string{findings[0].Fix.Replacement, findings[1].Fix.Replacement}, []string{"func A() {", "\tx()\n}"})
	byGit := "diff --git a/a.go b/a.go\n--- a/a.go\n+++ b/a.go\n@@ -1 +1 @@\n-a( )\n+a()\n"
	equal(t, readAll(t, "", byGit)[0].Status, schemas.Failed)
	equal(t, brief(readAll(t, "diff", byGit)[0].Findings), "important The formatter would change these lines @a.go:1")
}

func TestCoverageIsReadByLine(t *testing.T) {
	for text, want := range map[string]schemas.TestedFile{
		"mode: count\nm/a.go:3.1,4.9 1 2\nm/a.go:4.9,5.2 1 0\nm/a.go:9.1,9.2 0 0\n":        {Path: "/m/a.go", Reached: []int{3, 4}, Missed: []int{5}},
		"SF:a.js\nFN:1,f\nDA:1,0\nDA:2,0\nend_of_record\nSF:a.js\nDA:1,3\nend_of_record\n": {Path: "a.js", Reached: []int{1}, Missed: []int{2}},
		cobertura: {Path: "/w/src/a.py", Reached: []int{1}, Missed: []int{2}},
	} {
		review := readComplete(t, text)
		equal(t, review.Purpose, schemas.Measurement)
		equal(t, review.TestCoverage, []schemas.TestedFile{want})
	}
}

// fuzzReader checks that any text gives reviews that the schema allows.
func fuzzReader(f *testing.F, format string) {
	for _, c := range printed {
		if name := detect([]byte(c.text)).Name; name == format || name == "lines" && strings.HasPrefix(format, patternPrefix) {
			f.Add(c.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) { readAll(t, format, text) })
}

func FuzzLines(f *testing.F)       { fuzzReader(f, "lines") }
func FuzzErrorformat(f *testing.F) { fuzzReader(f, patternPrefix+"tsc") }
func FuzzESLint(f *testing.F)      { fuzzReader(f, "eslint") }
func FuzzCodeQuality(f *testing.F) { fuzzReader(f, "codequality") }
func FuzzToolJSON(f *testing.F)    { fuzzReader(f, "tooljson") }
func FuzzJUnit(f *testing.F)       { fuzzReader(f, "junit") }
func FuzzGoTest(f *testing.F)      { fuzzReader(f, "gotest") }
func FuzzDiff(f *testing.F)        { fuzzReader(f, "diff") }
func FuzzGoCover(f *testing.F)     { fuzzReader(f, "gocover") }
func FuzzLCOV(f *testing.F)        { fuzzReader(f, "lcov") }
func FuzzCobertura(f *testing.F)   { fuzzReader(f, "cobertura") }

func FuzzPattern(f *testing.F) {
	f.Add("%E%f:%l: %m\n%C %m\n%Z", "a:1: b\n c\n\n")
	f.Fuzz(func(t *testing.T, pattern, text string) { readAll(t, patternPrefix+pattern, text) })
}

func BenchmarkLines(b *testing.B) {
	data := []byte(strings.Repeat("pkg/a.c:6:3: error: too many arguments to function [-Wbad]\n    6 | f(1, 2);\n      | ^\n", 10_000))
	for b.Loop() {
		Read("gcc.txt", "", data)
	}
}
