logins: ["sentry[bot]", "seer-by-sentry[bot]"]
rerun: comment "@sentry review"
inline_only: true
fields:
  - '\A\s*[*_]*Resolved in [^\n]*'
  - '<sub>Severity: *(?P<level>[A-Za-z]+)[^\n]*?</sub>'
  - '\A\s*\*\*(?:Potential )?[Bb]ug:\*\* *(?P<title>[^\n]+(?:\n[^\n<]+)*)'
addressed: ['\A\s*[*_]*Resolved in \[?`?(?P<commit>[0-9a-f]{7,64})']
