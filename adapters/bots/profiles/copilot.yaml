logins: ["copilot-pull-request-reviewer[bot]", Copilot]
rerun: request a review from Copilot
hide: ['^(?:Show a summary per file|What changed in this PR|\d+ resolved since last review)$']
refused: ['^(?:\*\*|[^\w\n*-]*)Copilot\b[^\n]*(?:unable|n.t able|not able) to review (?:this|any)[^\n]*', '^Copilot reviewed 0 out of [^\n]*']
finished:
  - '\A\s*#+ (?i:Pull request overview)'
  - '^Copilot reviewed \d+ out of \d+ changed files'
  - '^#+ [^\w\n]*(?:Approval recommended|Changes recommended|Needs a closer look)'
fields: ['\A\s*(?:[*-] +)?\[(?P<level>(?i:nitpick))\]']
levels:
  nitpick: {severity: suggestion}
section: ['<summary>(?:<\w+>)?(?:Comments suppressed[^<(]*|Suppressed comments|Previously missed) ?\((?P<count>\d+)\)', '<summary>(?:<\w+>)?(?:\d+ open|Open \()']
item:
  - '^\*\*(?P<path>[^*\n]+):(?P<line>\d+)(?:-(?P<end>\d+))?\*\*'
  - '<summary>(?:[^\n]*alt="(?P<level>\w+) severity"[^>]*>(?:</picture>)?)?(?P<title>[^\n]+)</summary>\s*`(?P<path>[^`\n]+):(?P<line>\d+)(?:-(?P<end>\d+))?`'
  - '^- [^\n]*alt="(?P<level>\w+) severity"[^\n]*#discussion_r(?P<thread>\d+)\)'
end: ['</details>\s*(?:</details>|\z)', '^---$', '^[^\w\n]*Review effort']
