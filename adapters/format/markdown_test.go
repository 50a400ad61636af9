package format

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

const cleanMarkdown = "## Critical Issues\n\nNone.\n\n## Important Issues\n\nNone.\n\n## Suggestions\n\nNone.\n"

const fullMarkdown = `I have read enough.

## Executive Summary

The cache can serve stale prices.

### Critical Issues

C1. **Eviction drops the lock** — ´cache/lru.go:10-20, 30´, ´cache/ttl.go´ (critical, regression)

´´´go
mu.Unlock()
´´´

Two things go wrong:

1. **Readers race** with the writer at ´cache/lru.go:12´.
2. The count drifts.

Fix: hold the lock.

´´´diff
-mu.Unlock()
+defer mu.Unlock()
´´´

### Important Issues

None.
---

### Suggestions

S1. **Name the limit** — ´cache/ttl.go:4´

It is a bare number.

**Fix:**
´´´go
const limit = 5
´´´

*(suggestion, enhancement)*

## Design Observations

**Concerns**

- The cache has no owner.
- It grows for ever.

**Strengths**

Small.

## Testing Assessment

Eviction is untested.

## Commit Structure

None.

## Coverage Summary

- ´cache/lru.go´ — **C1**
- ´cache/big.go´: Not reviewed

| File | Status |
|---|---|
| ´go.sum´ | Skimmed |
`

const consolidatedMarkdown = `# Review of the cache

| | |
|---|---|
| **Reviewers** | Ash 2 (effort: high), Birch 1, Cedar |
| **Review SHA** | ´abc1234´ |

## Summary

Two bugs.

## Critical Issues

None.

## Important Issues

I1. **Index ´a[i]´ overflows** — ´a.go:3´ [Ash, Birch 1, verified]

I2. **Leak** — ´b.go:4´ [Birch 1][Elm (as S2)] (important, gap)

## Suggestions

S1. **Typo** — ´c.go:5´

## Appendix: Original Reviews

### Critical Issues

C1. **Invented** — ´z.go:9´
`

func TestMarkdownReview(t *testing.T) {
	equal(t, readComplete(t, fullMarkdown), schemas.Review{
		Reviewer: schemas.Reviewer{Name: "in"}, File: "in.txt", Summary: "The cache can serve stale prices.",
		Findings: []schemas.Finding{{
			ID: "C1", Title: "Eviction drops the lock", Severity: schemas.Critical, Facts: schemas.Facts{Origin: "regression"},
			Body: "Two things go wrong:\n\n1. **Readers race** with the writer at `cache/lru.go:12`.\n2. The count drifts.",
			Locations: []schemas.Location{
				{Path: "cache/lru.go", Line: 10, EndLine: 20, Quote: "mu.Unlock()"}, {Path: "cache/lru.go", Line: 30}, {Path: "cache/ttl.go"},
			},
			Fix: &schemas.Fix{Text: "hold the lock.", Diff: "-mu.Unlock()\n+defer mu.Unlock()"},
		}, {
			ID: "S1", Title: "Name the limit", Severity: schemas.Suggestion, Facts: schemas.Facts{Origin: "enhancement"},
			Body: "It is a bare number.", Locations: []schemas.Location{{Path: "cache/ttl.go", Line: 4}},
			Fix: &schemas.Fix{Text: "```go\nconst limit = 5\n```"},
		}},
		Notes: []schemas.Note{
			{Section: "concern", Text: "The cache has no owner."}, {Section: "concern", Text: "It grows for ever."},
			{Section: "strength", Text: "Small."}, {Section: "testing", Text: "Eviction is untested."},
		},
		Coverage: []schemas.Coverage{
			{Path: "cache/lru.go", Status: "reviewed", Note: "C1"}, {Path: "cache/big.go", Status: "skipped", Note: "Not reviewed"},
			{Path: "go.sum", Status: "partial", Note: "Skimmed"},
		},
	})
}

func TestMarkdownStyles(t *testing.T) {
	const want = "important Leak @a.go:3; important Race @b.go:4-6"
	for name, document := range map[string]string{
		"numbered":           "## Important\n1. **Leak** — ´a.go:3´\n\nWhy.\n\n2. **Race** — ´b.go:4-6´\n",
		"all numbered 1":     "## Important\n1. **Leak** — ´a.go:3´\n\nWhy.\n\n1. **Race** — ´b.go:4-6´\n",
		"no blank lines":     "**Important Issues**\nI1. **Leak** — ´a.go:3´\nWhy.\nI2. **Race** — ´b.go:4-6´\n",
		"number after text":  "## Important\n1. **Leak** — ´a.go:3´\n\nWhy.\n2. **Race** — ´b.go:4-6´\n",
		"bold label":         "## Important\n**I1. Leak** — ´a.go:3´\n\n**I2.** Race - b.go:4–6\n",
		"all bold":           "## Important\n**I1. Leak — ´a.go:3´ (important, gap)**\n\n**I2. Race — ´b.go:4-6´** *(important, gap)*\n",
		"bold numbers":       "## Important\n**1. Leak** (´a.go:3´)\n\n**2. Race** (´b.go:4-6´)\n",
		"headings":           "## Important\n### Leak\n´a.go:3´\n#### Testing\nWhy.\n### Race\n**File:** ´b.go´\n**Lines:** 4-6\n",
		"bullets":            "## ⚠️ MAJOR ISSUES (2)\n- **Leak**: ´a.go:3´\n  - why\n- **´b.go:4-6´** — Race\n",
		"links":              "## Important\n1. **Leak** — [a.go](/w/a.go#L3)\n2. **Race** — [´b.go´](/w/b.go):4-6\n",
		"labels alone":       "## Findings\nI1. **Leak** — ´a.go:3´\n\nI2. **Race** — ´b.go#L4-L6´\n",
		"tags alone":         "## Findings\n1. **Leak** — ´a.go:3´\n   (important, gap)\n2. **Race** — ´b.go:4-6´ ´(high)´\n",
		"priorities":         "It leaks.\n\nFull review comments:\n\n- [P1] Leak — a.go:3-3\n  Why.\n\n- [P1] Race — b.go:4-6\n  Why.\n",
		"leading severity":   "1. **High:** Leak — ´a.go:3´\n2. **[HIGH] Race** — ´b.go:4-6´\n",
		"severity fields":    "# Review\n## Leak\n- **Severity:** High\n- **Location:** ´a.go:3´\n## Race\nSeverity: major\nFile: b.go:4-6\n",
		"underlined":         "Important\n=========\n\nThese two:\n\n1. Leak — ´a.go:3´\n2. Race — ´b.go:4-6´\n",
		"sections in a list": "- **Critical Issues**\n  None.\n- **Important Issues**\n  1. **Leak** — ´a.go:3´\n  2. **Race** — ´b.go:4-6´\n",
		"folded":             "## Important\n<details>\nI1. **Leak** — ´a.go:3´\n</details>\n\nI2. **Race** — ´b.go:4-6´\n",
		"in a fence":         "´´´markdown\n## Important\nI1. **Leak** — ´a.go:3´\n´´´go\nx\n´´´\nI2. **Race** — ´b.go:4-6´\n´´´\n",
		"fence in a quote":   "## Important\nI1. **Leak** — ´a.go:3´\n´´´md\n´´´sh\nx\n´´´\n´´´\nI2. **Race** — ´b.go:4-6´\n´´´go\ny\n´´´\n",
		"repeated above":     "## Summary\n- I1. **Leak** — ´a.go:3´\n## Important\nI1. **Leak** — ´a.go:3´\n\nI2. **Race** — ´b.go:4-6´\n",
		"misfiled":           "## Suggestions\n1. **Leak** — ´a.go:3´ (important, gap)\n## Appendix\nI2. **Race** — ´b.go:4-6´\n",
		"lead-ins":           "## Important\n1. **Leak** — ´a.go:3´\n\nSuggestions:\n\nClose it.\n\n**Tests**\n\nAdd one.\n\n2. **Race** — ´b.go:4-6´\n",
		"counts above":       "## Summary\n- Critical: none\n- Important: 2\n\nSee below.\n## Important\n1. **Leak** — ´a.go:3´\n2. **Race** — ´b.go:4-6´\n",
		"front matter":       "---\nreviewer: ash\n---\n## Important\n1. **Leak** — ´a.go:3´\n2. **Race** — ´b.go:4-6´\n",
	} {
		t.Run(name, func(t *testing.T) { equal(t, brief(readComplete(t, document).Findings), want) })
	}
}

func TestMarkdownLocations(t *testing.T) {
	for written, want := range map[string]string{
		"´a.go:1,5-6; b/c.go:7´":                       "@a.go:1 @a.go:5-6 @b/c.go:7",
		"´a.go:71´, ´115´":                             "@a.go:71 @a.go:115",
		"´a.go´ lines 3-4":                             "@a.go:3-4",
		"´a.go:3:14´":                                  "@a.go:3",
		"´docs/my page.md:2´":                          "@docs/my page.md:2",
		"´C:\\w\\a.go:2´ and ´Dockerfile:3´":           "@C:\\w\\a.go:2 @Dockerfile:3",
		"´.gitignore´, ´bin/run:4´":                    "@.gitignore @bin/run:4",
		"´app/(shop)/[id]/page.tsx:8´":                 "@app/(shop)/[id]/page.tsx:8",
		"´a.go:3´ (as in round 2)":                     "@a.go:3",
		"´os.Rename´ fails on ´localhost:80´":          "",
		"´db.internal:5432´":                           "",
		"´ghcr.io/acme/app:3´":                         "",
		"´app.nimble:3-4´":                             "@app.nimble:3-4",
		"it dials ´api.example.com:443´ from ´a.go:3´": "@a.go:3",
		"it pulls ´acme/redis:7´":                      "",
		"commit ´a432a67´":                             "",
	} {
		got := brief(readComplete(t, "## Important\nI1. **T** — "+written+"\n").Findings)
		equal(t, got, strings.TrimSpace("important T "+want))
	}
}

func TestMarkdownQuoteIsNeverProposedCode(t *testing.T) {
	for body, want := range map[string]string{
		"´´´go\nold()\n´´´\nFix:\n´´´go\nfixed()\n´´´": "old()",
		"It calls:\n´´´go\nold()\n´´´":                 "old()",
		"Write this instead:\n´´´go\nfixed()\n´´´":     "",
		"**Suggested fix**\n´´´go\nfixed()\n´´´":       "",
		"#### Fix\n´´´go\nfixed()\n´´´":                "",
		"´´´suggestion\nfixed()\n´´´":                  "",
		"´´´diff\n-old()\n+fixed()\n´´´":               "",
	} {
		equal(t, readComplete(t, "## Important\nI1. **T** — ´a.go:3´\n\n"+body+"\n").Findings[0].Locations[0].Quote, want)
	}
}

func TestMarkdownGivesNoQuoteToAFileThatOughtToExist(t *testing.T) {
	for head, want := range map[string]string{
		"**The migration is missing** — ´db/2.sql´": "",
		"**It was never committed** — ´db/2.sql´":   "",
		"**The index is missing** — ´db/2.sql:4´":   "migrate(2)",
		"**The migration runs twice** — ´db/2.sql´": "migrate(2)",
	} {
		f := readComplete(t, "## Important\nI1. "+head+"\n\n´´´go\nmigrate(2)\n´´´\n").Findings[0]
		equal(t, f.Locations[0].Quote, want)
		equal(t, strings.Contains(f.Body, "migrate(2)"), want == "")
	}
}

func TestMarkdownLosesNoFindingUnderAnUnknownHeading(t *testing.T) {
	const item = "1. **SQL injection** — ´a.go:10´\n\n   The id is not escaped.\n"
	for _, text := range []string{
		"## Security Issues\n\n" + item,
		"## Critcal Issues\n\n" + item,
		"## Correctness\n\n" + item,
		"## Correctness\n\n- **SQL injection** — ´a.go:10´\n  The id is not escaped.\n",
		"## Security\n\n### SQL injection — ´a.go:10´\n\nThe id is not escaped.\n",
		"## Correctness\n\n1. **Typo** — ´b.go:1´ (suggestion, gap)\n2. **SQL injection** — ´a.go:10´\n",
		"## Required changes\n\n- Escape the id.\n",
		"## Vulnerabilities\n\n### SQL injection\n\nThe id is not escaped.\n",
		"## Serious problems\n\nThe id at ´a.go:10´ is not escaped.\n",
		"## Previous issues, still open\n\n" + item,
		"## Security issues\n\n### The id is not checked\n\nIt reaches the query.\n",
		"## Not fixed\n\n" + item,
		"## Summary\n\n| Critical | SQL injection | ´a.go:10´ |\n",
		"## Summary\n\n### Security issues\n\n" + item,
	} {
		for _, document := range []string{cleanMarkdown + "\n" + text, text + "\n" + cleanMarkdown} {
			wantNoPass(t, document)
		}
	}
	bold := "**Critical**\n\nNone.\n\n**Important**\n\nNone.\n\n**Suggestions**\n\nNone.\n\n**Security issues**\n\n"
	wantNoPass(t, bold+item)

	// With no section for serious findings, any list that cites code may hold them.
	for _, text := range []string{item, "## Kritische Fehler\n\n- Die ID wird nicht maskiert (´a.go:10´)\n"} {
		wantNoPass(t, text+"\n## Suggestions\n\n1. **Typo** — ´b.go:1´\n")
	}

	for _, text := range []string{
		"## No other issues found\n\n- I read the query builder.\n",
		"## Analysis\n\n1. ´a.go:10´ takes the lock.\n2. It is freed at ´a.go:20´.\n",
		"## What the change does\n\n1. **Adds a retry** — ´a.go:10´\n",
		"## Summary\n\n| High | Leak | ´z.go:3´ |\n| Critical | 0 |\n",
		"## Security Issues\n\nNone found.\n",
		"## Security Issues\n\nI looked at the query builder.\n",
		"## Resolved issues\n\n" + item,
		"## What I read\n\n- ´a.go:10´ escapes the id.\n- **Locking**: ´b.go:3´ holds the lock throughout.\n",
		"## Priorities\n\n1. **Close the file** — ´z.go:3´\n",
	} {
		readComplete(t, "# Issues in the cache\n\n- Branch: main\n\n## Important\n\n1. **Leak** — ´z.go:3´\n\n"+text)
	}
}

func TestAnObjectionIsNeverLost(t *testing.T) {
	const nit = "## Suggestions\n\n1. **Typo** — ´a.go:3´\n\n"
	for _, document := range []string{
		nit + "## Verdict\n\nRequest changes: the token is logged.\n",
		nit + "## Overall\n\nThe token is logged, so do not merge this.\n",
		`{"findings": [{"title": "[P3] Typo"}], "overall_correctness": "patch is incorrect"}`,
	} {
		equal(t, readComplete(t, document).Verdict, schemas.RequestChanges)
	}
	fenced := "´´´json\n" + cleanJSON + "\n´´´\n\n"
	for _, lead := range []string{fenced, cleanMarkdown + "\n## Overall\n\n"} {
		for _, prose := range []string{"However, do not merge: the token is logged.", "Verdict: request changes", "This change must not be merged."} {
			equal(t, lostFinding(wantFailure(t, "", lead+prose+"\n", "objects")), true)
		}
		for _, prose := range []string{"I see no reason to request changes.", "The maps are copied, so do not merge keys by accident."} {
			equal(t, isClean(readComplete(t, lead+prose+"\n")), true)
		}
	}
}

func TestMarkdownWithdrawn(t *testing.T) {
	for body, want := range map[string]bool{
		"(Withdrawing this as Important: see S2.)":    true,
		"The caller checks. I withdraw this finding.": true,
		"**Withdrawn.** The caller checks.":           true,
		"I will not withdraw this.":                   false,
		"Withdrawing this amount overdraws.":          false,
		"Money is withdrawn. Twice.":                  false,
		"> Withdrawn.":                                false,
	} {
		if got := readComplete(t, "## Important\nI1. **T** — ´a.go:3´\n\n"+body+"\n").Findings[0].Withdrawn; got != want {
			t.Errorf("%q: withdrawn is %v", body, got)
		}
	}
}

func TestMarkdownIsCleanWhenItSaysSo(t *testing.T) {
	for _, document := range []string{
		cleanMarkdown,
		"´´´\n" + cleanMarkdown + "´´´\n",
		"**Critical Issues**\n_None found._\n\n**Important Issues**\n- No important issues identified. The tests cover it.\n",
		"## Findings\n\nNo findings.\n",
		"## Critical / Important\n\nNone\n\nVerdict: approve",
		"- **Critical:** none\n- **Important:** none\n",
	} {
		equal(t, isClean(readComplete(t, document)), true)
	}
}

func TestWhateverElseStandsUnderCriticalIsAFinding(t *testing.T) {
	for _, text := range []string{
		"The token is logged.", "None of the inputs are checked.", "No check for issues with the token.",
		"None, except that the token is logged.", "| a.go | logs the token |",
	} {
		equal(t, outcome(readComplete(t, strings.Replace(cleanMarkdown, "None.", text, 1))), "C")
	}
}

func TestMarkdownThatDoesNotSaySoFails(t *testing.T) {
	under := func(text string) string { return strings.Replace(cleanMarkdown, "None.", text, 1) }
	for _, test := range []struct {
		document, problem string
		lost              bool
	}{
		{"## Summary\n\nLooks fine.\n", "no review", false},
		{"´´´text\nI saw:\n" + cleanMarkdown + "´´´\nand stopped.\n", "no review", false},
		{"> ## Findings\n> None.\n", "no review", false},
		{"## Critical Issues\n\nNone.\n", "important issues; it may be cut off", false},
		{"## Suggestions\n\nNone.\n", "neither approves", false},
		{"## Critical\n\nNone.\n\n## Important\n", "nothing follows", true},
		{cleanMarkdown + "\n## Testing\n\n´´´go\nx", "never closed", true},
		{cleanMarkdown + "\n## Testing\n\nThe new tests do not cover the case in which", "mid-sentence", true},
		{under(""), "neither findings nor", false},
		{under("None.\n\nThe token is logged."), `in.txt:5: "The token is logged." reads like a finding`, true},
		{under("None.\nThe token is logged."), "reads like a finding", true},
		{cleanMarkdown + "\n## Verdict\n\nRequest changes.\n", "objects", true},
		{"## Suggestions\n\nS1. **Leak** (error/warning (cross-agent))\n", "error/warning (cross-agent)", true},
		{"## Findings\n\n1. **Leak** (error/warning (cross-agent))\n", "error/warning (cross-agent)", true},
		{"## Suggestions\n\n1. **Leak**\n\n   Severity: grave\n", `"grave"`, true},
		{"## Suggestions\n\n1. **Leak** — ´a.go:3´ (grave, regression)\n", `"grave"`, true},
		{strings.Repeat(">", 1000) + " x", "nested", false},
		{strings.Repeat(" ", 200) + "- x", "nested", false},
		{strings.Repeat("x", 5<<20), "4 MiB", false},
		{strings.Repeat("x\n", 200_000), "limit", false},
	} {
		t.Run(test.problem, func(t *testing.T) {
			equal(t, lostFinding(wantFailure(t, "", test.document, test.problem)), test.lost)
		})
	}
}

func TestConsolidatedReportCreditsEachReviewer(t *testing.T) {
	var got []string
	for _, r := range readAll(t, "", consolidatedMarkdown) {
		got = append(got, fmt.Sprintf("%s/%s/%s/%s%s: %s", r.Reviewer.Name, r.Reviewer.Effort, r.Head, r.Status, r.Summary, brief(r.Findings)))
	}
	equal(t, got, []string{
		"in//abc1234/Two bugs.: suggestion Typo @c.go:5",
		"Ash 2/high/abc1234/: important Index `a[i]` overflows @a.go:3",
		"Birch 1//abc1234/: important Index `a[i]` overflows @a.go:3; important Leak @b.go:4",
		"Elm//abc1234/: important Leak @b.go:4",
	})
}

func TestBracketsCreditNobodyInAnOrdinaryReview(t *testing.T) {
	equal(t, readComplete(t, "## Important\nI1. **Leak** — ´a.go:3´ [Security, Memory]\n").Reviewer.Name, "in")
}

func BenchmarkMarkdown(b *testing.B) {
	for _, findings := range []int{10, 500, 5000} {
		data := []byte("## Important\n" + ticks(strings.Repeat("I1. **Leak** — ´a.go:3´ (important, gap)\n\n´´´go\nx()\n´´´\n\n"+
			strings.Repeat("The file stays open. ", 20)+"\n\nFix: close it.\n\n", findings)))
		b.Run(fmt.Sprint(findings), func(b *testing.B) {
			for b.Loop() {
				equal(b, len(Read("a.md", "", data)[0].Findings), findings)
			}
		})
	}
}
