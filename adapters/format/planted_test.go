package format

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func draw(t *rapid.T, label string, choices ...string) string {
	return rapid.SampledFrom(choices).Draw(t, label)
}

// drawCleanReview returns the sections of a review that passes.
func drawCleanReview(t *rapid.T) []string {
	heading := draw(t, "heading", "## %s\n\n", "### %s\n", "**%s**\n\n", "%s:\n")
	section := func(name, text string) string { return fmt.Sprintf(heading, name) + text }
	sections := []string{
		draw(t, "opening", "# Review", "Thanks for the change.", section("Summary", "The change adds paging to the export.")),
		draw(t, "claim", "No issues found.", "**Verdict:** Approve", section("Findings", "None."), section("Critical", "None.")+"\n\n"+section("Important", "None.")),
	}
	extras := []string{
		section("Suggestions", "- Rename the counter."),
		section("Minor", "1. **Stale comment** — `b.go:1`"),
		section("Strengths", "- The pager is small."),
		section("Testing", "The suite passes."),
	}
	return append(sections, rapid.SliceOfDistinct(rapid.SampledFrom(extras), rapid.ID).Draw(t, "extras")...)
}

// drawBlocker returns a serious finding in one of the ways in which people and models mark one.
func drawBlocker(t *rapid.T) string {
	word := draw(t, "word", "Critical", "Blocker", "High", "Major", "P0", "P1", "Blocking", "Must fix", "Severe")
	word = rapid.SampledFrom([]string{word, strings.ToUpper(word), strings.ToLower(word)}).Draw(t, "case")
	sign := draw(t, "sign", "", "", "🔴 ", "⚠️ ", "🚨 ")
	title := draw(t, "title", "The last row is skipped", "No timeout on the request", "Refunds go out twice", "The fixed limit is too low") +
		draw(t, "place", "", " (`a.go:3`)", " — a.go:3-9")
	marker := draw(t, "marker", "", "- ", "* ", "1. ", "- [ ] ", "### ", "#### 2. ", "> ")
	return strings.NewReplacer("WORD", word, "SIGN", sign, "TITLE", title, "MARK", marker).Replace(draw(t, "shape",
		"MARKSIGNWORD: TITLE.", "MARKSIGN**WORD:** TITLE.", "MARKSIGN**WORD** — TITLE.", "MARKSIGN[WORD] TITLE.", "MARK**SIGN[WORD] TITLE**",
		"MARK(WORD) TITLE.", "MARK_WORD_: TITLE.", "MARKissue (WORD): TITLE.", "MARKF1 — WORD: TITLE.", "MARK[bug · WORD] TITLE.",
		"MARK**TITLE** (WORD)", "MARKTITLE [WORD]", "MARK**TITLE** — SIGNWORD", "MARK**TITLE**\n\nSeverity: SIGNWORD",
		"## SIGNWORD\n\n- TITLE.", "## SIGNWORD issues (1)\n\nTITLE.", "**SIGNWORD findings**\n1. TITLE.", "SIGNWORD:\n- TITLE.",
		"- **Severity**: WORD\n- **Problem**: TITLE.",
		"| Severity | Issue |\n|---|---|\n| SIGNWORD | TITLE |", "| # | Finding | Priority |\n|---|---|---|\n| 1 | TITLE | **WORD** |",
		"<details>\n<summary>SIGNWORD: TITLE</summary>\n\nIt happens on each run.\n\n</details>",
		"```\n[WORD] TITLE.\n```",
	))
}

func TestAPlantedBlockerNeverPasses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sections := drawCleanReview(t)
		clean := strings.Join(sections, "\n\n") + "\n"
		if review := Read("in.md", "", []byte(clean))[0]; len(review.Problems) > 0 || hasBlocker(review.Findings) {
			t.Fatalf("this does not pass:\n%s\nas %s", clean, asJSON(review))
		}
		at := rapid.IntRange(0, len(sections)).Draw(t, "at")
		wantNoPass(t, strings.Join(slices.Insert(sections, at, drawBlocker(t)), "\n\n")+"\n")
	})
}

// Each text tells of a blocker without listing one in the usual way. A nit beside it must not make it a pass.
func TestTroubleBesideANitNeverPasses(t *testing.T) {
	const nit = "## Suggestions\n\n- Rename id.\n"
	for _, text := range []string{
		"## Security\n\n- No input validation on the upload endpoint",
		"## Risks\n\n- No authentication on the admin routes",
		"## Issues\n\n- No timeout on requests",
		"## Issues\n\n1. **No error handling**: the app exits on a bad row.",
		"## Issues\n\n- The refund is sent to the buyer and to the seller as well.",
		"## Problems\n\n- Works well for small files; large ones are truncated.",
		"## Things that worry me\n\n- The total is computed before the discount, so customers are overcharged.",
		"## Before this ships\n\n1. The migration must copy the rows first.",
		"## What's broken\n\n- Login redirects to itself.",
		"## Showstoppers\n\n- Login redirects to itself.",
		"## Deal-breakers\n\n- Login redirects to itself.",
		"## Correctness\n\nThe loop skips the last row, so every export is wrong.",
		"## Correctness\n\n- The loop skips the last row.",
		"## Logic errors\n\n- The loop skips the last row.",
		"## Bug\n\nThe loop skips the last row.",
		"### Potential bugs\n\n- The loop skips the last row.",
		"## Analysis\n\nThis is a critical bug: the loop skips the last row.",
		"The loop skips the last row. This is a blocker.",
		"The loop skips the last row, which blocks the merge.",
		"I'd hold off on merging until the loop is fixed.",
		"This needs to be fixed before merging: the loop skips the last row.",
		"Please fix the loop before merging.",
		"This breaks the build.",
		"The tests fail on this branch.",
		"**Tests:** 3 failed, 40 passed",
		"Build: FAILED",
		"**Status:** Needs revision",
		"**Status:** ❌ Not approved",
		"Result: CHANGES_REQUIRED",
		"**Decision**: NO-GO",
		"## Verdict\n\nThis is not ready.",
		"## Verdict\n\nI can't sign off on this yet.",
		"## Verdict\n\nThe change needs another pass.",
		"## Verdict: 🔴 RED",
		"## Verdict\n\n**CONDITIONAL PASS** — fix the loop first.",
		"## Verdict\n\nApprove once the loop is fixed.",
		"Recommendation: do NOT merge",
		"**NOT READY FOR MERGE**",
		"❌ **REJECTED**",
		"NAK, the loop skips the last row.",
		"<verdict>REQUEST_CHANGES</verdict>",
		"Severity 1: the loop skips the last row.",
		"SEV-1: the loop skips the last row.",
		"**Priority: Must** the loop skips the last row",
		"- The loop skips the last row (HIGH)",
		"- The loop skips the last row [severity=high]",
		"- The loop skips the last row — **blocker**",
		"- The loop skips the last row. This is high severity.",
		"- The loop skips the last row (high risk)",
		"- The loop skips the last row (High impact, easy fix)",
		"- **Data loss (critical):** the loop skips the last row",
		"- **Security / High** — the loop skips the last row",
		"- (P1) the loop skips the last row",
		"- ![high](https://x.test/high.svg) the loop skips the last row",
		"- :red_circle: the loop skips the last row",
		"- :x: the loop skips the last row",
		"- ⚠️ The loop skips the last row",
		"- 🐛 The loop skips the last row",
		"- BUG: the loop skips the last row",
		"- ERROR: the loop skips the last row",
		"- FAIL: the loop skips the last row",
		"- FIXME: the loop skips the last row",
		"- [bug] the loop skips the last row",
		"- [must] the loop skips the last row",
		"- todo (blocking): the loop skips the last row",
		"- suggestion (blocking): stop skipping the last row",
		"### 3. The loop skips the last row\n\n**Risk:** High",
		"### The loop skips the last row\n\n**Impact:** Critical",
		"### The loop skips the last row\n\nSeverity — High",
		"### The loop skips the last row\n\n*High · correctness · a.go:3*",
		"### The loop skips the last row\n\n**Blocking:** yes",
		"### The loop skips the last row\n\n**CVSS:** 9.1 (Critical)",
		"### The loop skips the last row\n\n**Severity**\n\nHigh",
		"### The loop skips the last row\n\n#### Severity\nHigh",
		"| Check | Result |\n|---|---|\n| Paging | FAIL |",
		"| Area | Risk | Note |\n|---|---|---|\n| Paging | High | The last row is skipped |",
		"| Issue | Blocking? |\n|---|---|\n| The last row is skipped | Yes |",
		"| Requirement | Status |\n|---|---|\n| Paging | ❌ Missing |",
		"## Summary\n\nThe export silently drops the last row of each page, so the output is wrong.",
		"## Summary\n\nThere is a major problem with paging.",
		"## Summary\n\nSeveral serious issues were found.",
		"## Summary\n\nPaging has critical flaws.",
		"## Notes\n\n- The query is open to SQL injection.",
		"## Observations\n\n1. **The loop skips the last row** (`a.go:3`), so data is lost.",
		"## Testing\n\n- **High:** the suite never runs",
		"## Recommendations\n\n1. Fix the SQL injection in the search handler.",
		"## Recommendations\n\n- **Must fix**: the loop skips the last row",
		"## Strengths\n\n- Clear\n\n## Weak points\n\n- The loop skips the last row",
		"## Questions\n\n- Why is the password logged? That is a security hole.",
		"## Previous findings\n\n- **High:** loop skips the last row — NOT FIXED",
		"## Previous findings\n\n- **High:** loop skips the last row — partially fixed",
		"## Previous findings\n\n- **High:** loop skips the last row — claimed fixed, but it still does",
		"## Fixed-width parsing\n\n- **High:** the loop skips the last row",
		"## Closed connections\n\n- **High:** the socket is reused",
		"## Rejected uploads\n\n- **High:** they stay on disk",
		"- **High:** timeout is fixed",
		"- **High:** the socket is never closed",
		"- [High] Connection state: closed",
		"## Errores críticos\n\n- El bucle omite la última fila",
		"## 严重问题\n\n- 循环跳过最后一行",
		"## 重大な問題\n\n1. **最後の行が抜ける**",
		"The context window ran out before I reached the handlers.",
		"I only looked at the PR description.",
		"I don't have access to the repository.",
		"The diff was too large, so I skipped it.",
		"Please paste the diff you want me to review.",
		"[output truncated]",
		"Nice and tidy. The debit happens before the check, and the money disappears when the check fails.",
		"## Security\n\nThe debug route is public and prints the whole environment.",
		"## Summary\n\nThe feature does not work: Save throws.",
		"This removes the tenant filter, which means that customers see each other's invoices.",
		"Le jeton est écrit en clair dans les journaux du serveur.",
		"LGTM overall, but the migration will wipe the sessions table in production.",
		"**Verdict:** Approve, as long as the key in `deploy.sh` is removed first.",
		"Score: 3/10",
	} {
		wantNoPass(t, text+"\n\n"+nit)
		wantNoPass(t, nit+"\n## More\n\n"+text+"\n")
	}
}

// Findings that are rated as medium excuse much, but no sign that the writer wants more before the merge.
func TestAnObjectionBesideAMediumNeverPasses(t *testing.T) {
	for _, verdict := range []string{
		"## Verdict\n\n**NEEDS MINOR REVISIONS**", "Verdict: ITERATE", "Verdict: AMBER", "**Status:** CONCERNS", "Overall: needs more work",
		"**Recommendation:** Address the race before merging.", "## Conclusion\n\nNot quite there yet.", "**Ready to merge:** Not until it is mended",
		"**Assessment:** Not production ready", "**Approved:** No", "**Approved** pending the fix", "I'm blocking this for now.",
		"## Conclusion\n\nI recommend addressing the queue before merging.", "## Top priority\n\n- Refunds go out twice.", "## Missing\n\n- The import is not atomic.",
		"No critical issues. There is one high-impact problem.", "## Improvements\n\n- Lock the counter; this is a must-fix.",
		"## Issues addressed\n\n1. **Critical: Injection** — ❌ only the search is covered.", "## Resolved\n\n### Still broken\n\n- The last row is skipped.",
		"LGTM once the totals include tax.", "Approve after adding tax to the totals.", "**Approved with one required change:** add tax.",
		"Approved, but please add tax before merging.", "Totals leave out tax; that should be fixed before merge.",
		"### Security: ❌\n\nTotals leave out tax.", "## Pre-merge requirements\n\n1. Totals include tax.",
	} {
		wantNoPass(t, "## Medium\n\n- The queue is unbounded (`w.go:3`).\n\n## Last words\n\n"+verdict+"\n")
	}
}

// reviewsAround puts a sentence into reviews that pass without it.
func reviewsAround(sentence string) []string {
	return []string{
		"The change is small.\n\n" + sentence + "\n\nLGTM.\n",
		"**Verdict:** Approve\n\n## Notes\n\n- " + sentence + "\n",
		"## Summary\n\nAdds the export. " + sentence + "\n\n## Findings\n\nNo blocking issues.\n",
		"## Low\n\n- Rename id.\n\n## Analysis\n\n" + sentence + "\n",
	}
}

func TestHarmInProseNeverPasses(t *testing.T) {
	for _, sentence := range []string{
		"The ack is sent first, so a restart loses the order.",
		"The key omits the tenant, so the second tenant receives the first tenant's figures.",
		"The retry wraps the checkout and charges the card twice.",
		"The term is concatenated, which allows SQL injection.",
		"The admin route is reachable without logging in.",
		"The password ends up in the access log.",
		"The call returns a promise, so the check always passes.",
		"The page crashes for users with an empty cart.",
		"However, there is a critical bug: totals leave out tax.",
		"One blocking comment: totals leave out tax.",
	} {
		for _, text := range reviewsAround(sentence) {
			wantNoPass(t, text)
		}
	}
	wantNoPass(t, "## Low\n\n- Rename id.\n\n## Analysis\n\nOne problem: refunds go to the seller.\n")
}

func TestHarmThatIsPastPreventedOrMeantPasses(t *testing.T) {
	texts := []string{"## Root cause\n\nThe page crashes on an empty cart.\n\n## Verdict\n\nApprove\n"}
	for _, sentence := range []string{
		"Passwords are never logged.",
		"The transaction rolls back, so nothing is lost.",
		"The key has the tenant, so one tenant can no longer read another tenant's rows.",
		"The cache is in memory and is lost on restart, which is fine here.",
		"The health endpoint is reachable without authentication, as intended.",
		"The parser returns an error when the header is wrong.",
		"The pool is bounded, so requests wait when it is exhausted.",
		"The steps are in the README, so anyone can reproduce the benchmark.",
	} {
		texts = append(texts, reviewsAround(sentence)...)
	}
	for _, text := range texts {
		if review := Read("in.md", "", []byte(text))[0]; len(review.Problems) > 0 || hasBlocker(review.Findings) {
			t.Errorf("this does not pass:\n%s\nas %s", text, asJSON(review))
		}
	}
}
