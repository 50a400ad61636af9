logins: ["devin-ai-integration[bot]"]
strip: ['(?s)<!-- devin-review-badge-begin -->.*?<!-- devin-review-badge-end -->', '^\*Was this helpful\?[^\n]*']
running: ['\A\W*Starting Devin Review']
finished: ['^[^\w\n]*Devin Review(?:\*\*)? found \d+ (?:new )?potential issues?', '^[^\w\n]*Devin Review: No Issues Found']
fields:
  - '\A\s*(?P<level>🔴|🟡|📝)\x{fe0f}?'
  - '\A\s*[^\w\n*`]*\*\*(?:Info: *)?(?P<title>[^\n]+?)\*\* *$'
  - '\A\s*(?:🚩|Info:)'
levels:
  "🔴": {severity: important}
  "🟡": {severity: suggestion}
  "📝": {severity: suggestion, name: info}
