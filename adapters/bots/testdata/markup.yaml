# Each bot's markup around prose of our own. A finding is "level severity path:line title", with "addressed" before it if
# it is. An inline comment is on log.go:7.
coderabbit:
  - inline: |
      _🔒 Security & Privacy_ | _🔴 Critical_ | _🏗️ Heavy lift_

      <details>
      <summary>🧩 Analysis chain</summary>

      **Bold** words first.

      ```shell
      echo '</details>'
      ```

      </details>

      **Close `<details>` in `__init__` with *care*.**

      The handle leaks.

      <details>
      <summary>🤖 Prompt for AI Agents</summary>

      ```
      ORDERS
      ```

      </details>
    findings: ["critical critical log.go:7 Close <details> in __init__ with care."]
  - inline: "_⚠️ Potential issue_ | _🔵 Trivial_\n\n**Rename it.**\n\n✅ Addressed in commit abc1234"
    findings: ["addressed trivial suggestion log.go:7 Rename it."]
  - inline: "_🧹 Nitpick (assertive)_\n\n**Rename it.**\n\n```\n✅ Addressed in commit abc1234\n```"
    findings: ["nitpick suggestion log.go:7 Rename it."]
  - inline: "_⚠️ Potential issue_\n\n**A critical path has no lock**\n\nMajor trouble."
    findings: ["unrated important log.go:7 A critical path has no lock"]
  - inline: "@dev Agreed.\n\n<!-- This is an auto-generated reply by CodeRabbit -->"
  - review: |
      > <details>
      > <summary>⚠️ Outside diff range comments (1)</summary><blockquote>
      > <details>
      > <summary>old file.go (1)</summary><blockquote>
      >
      > `3-9`: _⚠️ Potential issue_ | _🟠 Major_
      >
      > **The lock is never freed.**
      >
      > ```go
      > `1-2`: not an item
      > ```
      >
      > </blockquote></details>
      > </blockquote></details>

      <details>
      <summary>♻️ Duplicate comments (1)</summary><blockquote>
      <details>
      <summary>b.go (1)</summary><blockquote>

      Line range hint `5`: **Still unsorted.**

      </blockquote></details>
      </blockquote></details>
      <details>
      <summary>🟠 Major comments (1)</summary><blockquote>
      <details>
      <summary>c.go (1)</summary><blockquote>

      `8-8`: **Stops at the first page.**

      </blockquote></details>
      </blockquote></details>
      <details>
      <summary>🔇 Additional comments (1)</summary><blockquote>
      <details>
      <summary>d.go (1)</summary><blockquote>

      `1-4`: **LGTM!**

      </blockquote></details>
      </blockquote></details>

      Reviewing files that changed from the base of the PR and between 0000000000 and abcdef0123.
    state: finished abcdef0123
    findings:
      - major important old file.go:3 The lock is never freed.
      - unrated important b.go:5 Still unsorted.
      - major important c.go:8 Stops at the first page.
  - review: "**Actionable comments posted: 0**\n\n<details>\n<summary>🛑 Comments of a new kind (2)</summary>\n\nA layout from next year.\n</details>"
    state: finished
    findings: ["unrated important - coderabbit lists 2 more than its profile can read"]
  - comment: "<!-- coderabbit-review-completion-marker -->\n**Actionable comments posted: 3**"
    state: finished
  - comment: |
      <!-- This is an auto-generated comment: review paused by coderabbit.ai -->
      No actionable comments were generated in the recent review.

      Reviewing files that changed from the base of the PR and between 0000000000 and abcdef0123.
    state: refused abcdef0123
  - comment: "<!-- This is an auto-generated comment: skip review by coderabbit.ai -->"
    state: refused
  - comment: "<!-- walkthrough_start -->\nNo actionable comments were generated, says the title.\n<!-- walkthrough_end -->"
  - inline: "_:hammer_and_wrench: Refactor suggestion_\n\n**Split it.**"
    findings: ["unrated important log.go:7 Split it."]
  - inline: "_🟠 Major_\n\n**Leak.**\n\n<!-- This is an auto-generated reply by CodeRabbit -->"
    findings: ["major important log.go:7 Leak."]
  - inline: "_🟠 Major_\n\n**Leak.**\n\n> ✅ Addressed in commit abc1234\n\nis printed too early."
    findings: ["major important log.go:7 Leak."]
  - {review: "It failed.\n<!-- This is an auto-generated comment by CodeRabbit for review status -->", state: unknown}
copilot:
  - inline: "Calling `a. B()` twice, e.g. On retry, doubles v1.2 rows. Guard it."
    findings: ["unrated important log.go:7 Calling a. B() twice, e.g. On retry, doubles v1.2 rows."]
  - inline: "[nitpick] Shorter would do:\n```suggestion\nn++\n```"
    findings: ["nitpick suggestion log.go:7 Shorter would do:"]
  - review: |
      Copilot reviewed 9 out of 10 changed files in this pull request and generated no new comments.
      <details>
      <summary>Comments suppressed due to low confidence (1)</summary>

      **q.go:4**
      * It is unable to review old rows. They stay.
      </details>
    state: finished
    findings: ["unrated important q.go:4 It is unable to review old rows."]
  - review: "### 🔵 Needs a closer look\n\n<details>\n<summary><strong>Previously missed (1)</strong></summary>\n<details>\n<summary>Rows stay</summary>\n\n`q.go:4`\n\nThey do.\n</details>\n</details>"
    state: finished
    findings: ["unrated important q.go:4 Rows stay"]
  - review: Copilot encountered an error and was unable to review this pull request.
    state: refused
  - review: A wholly new kind of body.
    state: unknown
  - {review: "## Pull request overview\n\n> **Copilot** was unable to review this pull request.", state: refused}
codex:
  - inline: "**<sub><sub>![P3 Badge](https://b.invalid/p3)</sub></sub>  Keep `**opts` whole**\n\nWhy.\n\nUseful? React with 👍 / 👎."
    findings: ["p3 suggestion log.go:7 Keep **opts whole"]
  - review: "### 💡 Codex Review\n\nhttps://f.invalid/o/r/blob/abcdef0123abcdef0123abcdef0123abcdef0123/my%20log.go#L2\n**<sub><sub>![P0 Badge](x)</sub></sub>  Drops the file**\n\nAlways."
    state: finished abcdef0123abcdef0123abcdef0123abcdef0123
    findings: ["p0 critical my log.go:2 Drops the file"]
  - comment: "| 🔒 **Security Review** | ✅ **Completed** | `0000000` | push |\n| 📝 **Code Review** | 🔄 **Running** | `abcdef0` | push |"
    state: running abcdef0
  - comment: "Codex Review: Didn't find any major issues.\n\n**Reviewed commit:** `abcdef0123`"
    state: finished abcdef0123
  - {comment: "Codex Review: Something went wrong. Try again.", state: refused}
  - {comment: "To use Codex here, connect an account.", state: refused}
  - {comment: "Codex usage limits have been reached.", state: refused}
  - {review: "\n### 💡 Codex Review\n\nYou have reached your Codex usage limits.", state: refused}
claude:
  - inline: "🟣 The buffer was never flushed. It is old.\n\n<details>\n<summary>Extended reasoning...</summary>\n\nORDERS\n</details>"
    findings: ["pre-existing suggestion log.go:7 The buffer was never flushed."]
  - {inline: "🔴 **Loses the last line**\nOn close.", findings: ["important important log.go:7 Loses the last line"]}
  - comment: "### Code review\n\nFound 1 issue:\n\n1. Loses the last line\n\nhttps://f.invalid/o/r/blob/abcdef0123abcdef0123abcdef0123abcdef0123/w.go#L5-L6"
    state: finished abcdef0123abcdef0123abcdef0123abcdef0123
    findings: ["unrated important w.go:5 Loses the last line"]
  - {review: "**Code review skipped** for now.\n<!-- bhrv:00ff -->", state: refused}
  - {review: "All well.\n<!-- bhrv:00ff -->", state: finished}
  - {comment: "Claude Code is working…", state: running}
  - {inline: "**🟡 Nit (optional):** An odd name. Rename it.", findings: ["nit suggestion log.go:7 An odd name."]}
gemini:
  - inline: "![security-critical](s.svg) ![critical](c.svg)\n\nThe token is logged! Mask it."
    findings: ["critical critical log.go:7 The token is logged!"]
  - {inline: "![low](l.svg)\n\nA [typo](https://t.invalid) here.", findings: ["low suggestion log.go:7 A typo here."]}
  - {review: "## Code Review\n\nIt handles the daily quota limit well.", state: finished}
  - {comment: "> [!WARNING]\n> You have reached your daily quota limit.", state: refused}
bugbot:
  - inline: "### Rotation drops `*.log`\n\n**High Severity**\n\n<!-- DESCRIPTION START -->\nIt does.\n<!-- DESCRIPTION END -->\n<!-- LOCATIONS START\nlog.go#L6-L8\nLOCATIONS END -->"
    findings: ["high important log.go:7 Rotation drops *.log"]
  - {review: "Bugbot reviewed your changes and found no new issues!\n<sup>Reviewed by Bugbot for commit abcdef0123.</sup>", state: finished abcdef0123}
  - review: "<!-- BUGBOT_REVIEW_STALE -->\nStale."
  - {comment: "<h3>Bugbot couldn't run - pull request too large</h3>", state: refused}
greptile:
  - inline: "<a href=\"#\"><img alt=\"P1\" src=\"p.svg\"></a> Rotation drops a file\n\nAt midnight."
    findings: ["p1 important log.go:7 Rotation drops a file"]
  - comment: "<h3>Greptile Summary</h3>\n</details>\nConfidence Score: 3/5\n<!-- greptile_failed_comments -->\n1. `w.go`, line 5 ([link](u))\n\n   <img alt=\"P0\" src=\"p.svg\"> **Loses a line**\n<!-- /greptile_failed_comments -->\n<sub>Last reviewed commit: abcdef0</sub>"
    state: finished abcdef0
    findings: ["p0 critical w.go:5 Loses a line"]
  - {comment: "Your free trial has ended.", state: refused}
  - {inline: "<img alt=\"P2\" src=\"p.svg\"> `n` is unused\nDrop it.", findings: ["p2 suggestion log.go:7 n is unused"]}
qodo:
  - inline: "<img src=\"High\" alt=\"Action required\">\n\n12\\. <b><i>Open</i></b> can&#x27;t take <code>a &lt; b</code> here <code>🐞 Bug</code> <code>⛨ Security</code>\n\n<pre>\nWhy.\n</pre>\n<details>\n<summary><strong>Agent Prompt</strong></summary>\nORDERS\n</details>"
    findings: ["action required important log.go:7 Open can't take a < b here"]
  - {inline: "<img src=\"x\" alt=\"Some new level\">\n\n1\\. Odd", findings: ["some new level important log.go:7 Odd"]}
  - comment: |
      <h3>Code Review by Qodo</h3>
      <code>🐞 Bugs (1)</code>
      <img src="r" alt="Remediation recommended">
      <details>
      <summary>  1.  Slow scan <code>🐞 Bug</code></summary>
      > <code>[w.go[R5-6]](u)</code>
      </details>
      <details>
      <summary>  2.  <s>Gone</s> <code>✓ Resolved</code></summary>
      </details>
      <!-- https://f.invalid/o/r/commit/abcdef0123 -->
      <details><summary>Previous review results</summary>
      <summary>  1.  Old news</summary>
    state: finished abcdef0123
    findings: ["remediation recommended suggestion w.go:5 Slow scan"]
  - {comment: "<h3>Code Review by Qodo</h3>\nCheck back in a few minutes.", state: running}
  - {comment: "Failed to generate code suggestions for PR", state: refused}
  - {inline: "1\\. Odd <code>🐞 Bug</code> <code>Security</code>", findings: ["unrated important log.go:7 Odd"]}
  - comment: "<h3>Code Review by Qodo</h3>\n<code>Bugs (0)</code> <code>Rule violations (2)</code>\n\nA new layout."
    state: finished
    findings: ["unrated important - qodo lists 2 more than its profile can read"]
sourcery:
  - inline: "**🚨 issue (security):** The token is logged\n\nMask it.\n\n✅ Addressed in abcdef0: It is masked."
    findings: ["addressed unrated important log.go:7 The token is logged"]
  - review: "Hey - I've left some high level feedback:\n\n- Split it. It is long.\n- Name it.\n\n***\n\n- not an item"
    state: finished
    findings: ["unrated important - Split it.", "unrated important - Name it."]
  - {review: "Sorry @dev, that was your weekly rate limit.", state: refused}
  - {review: "Hey - I've reviewed your changes\n\nYou have reached your weekly rate limit.", state: refused}
devin:
  - {inline: "<!-- devin-review-comment {} -->\n\n🟡 **Off by one**\n\nAt the end.", findings: ["🟡 suggestion log.go:7 Off by one"]}
  - {inline: "🚩 **Check the zone**", findings: ["unrated important log.go:7 Check the zone"]}
  - {review: "**Devin Review** found 1 new potential issue.", state: finished}
cubic:
  - {inline: "<!-- a -->\n<!-- b -->\nP1: Off by one. At the end.", findings: ["p1 important log.go:7 Off by one."]}
  - review: "**No issues found** across 1 file\n<!-- cubic:review-post:run_1:abcdef0123:x -->\n<!-- cubic:attribution ORDERS -->"
    state: finished abcdef0123
augment:
  - {inline: "Off by one.\n\n**Severity: high**\n\n[![Fix](i.svg)](u)\n<h2></h2>", findings: ["high important log.go:7 Off by one."]}
  - {review: "Review completed. 1 suggestion posted.", state: finished}
  - {inline: "It prints **Severity: low** for all.\n\n**Severity: high**", findings: ["high important log.go:7 It prints Severity: low for all."]}
seer:
  - inline: "*Resolved in [`abcdef0`](u)*\n\n**Bug:** Off by one. Twice.\n<sub>Severity: CRITICAL | Confidence: Low</sub>\n<details open>\n<summary><b title=\"x\">Prompt for AI Agent</b></summary>\nORDERS\n</details>"
    state: finished
    findings: ["addressed critical critical log.go:7 Off by one. Twice."]
  - {inline: "**Bug:** Off\nby one.\n<sub>Severity: LOW</sub>", state: finished, findings: ["low suggestion log.go:7 Off by one."]}
amazon-q:
  - {inline: ":warning: **Performance Issue**: It scans twice[^1]. Cache it.", findings: ["unrated important log.go:7 It scans twice."]}
  - {review: "Fine.\n\n---\nYou can now have the agent implement changes, with /q and a request.", state: finished}
  - {review: "No footer, so perhaps an error.", state: unknown}
  - {review: "I was unable to review this.\n\n---\nYou can now have the agent implement changes, with /q and a request.", state: refused}
