logins: ["claude[bot]"]
rerun: comment "@claude review"
strip: ['^🤖 Generated with[^\n]*']
hide: ['Extended reasoning']
refused: ['^[^\w\n]*Code review skipped[^\n]*', '\A\W*Claude encountered an error']
running: ['\A\W*Claude Code is working']
finished:
  - '<!-- bhrv:[0-9a-f]+ -->'
  - '^[^\w\n]*Code review found no issues'
  - '^#+ Code review\s+(?:Found \d+ issues?|No issues found)'
commit: ['^Found \d+ issues?(?s:.*?)https://\S+/blob/(?P<commit>[0-9a-f]{40,64})/']
fields:
  - '\A[\s*]*(?P<level>🔴|🟡|🟣)\x{fe0f}?'
  - '\A\s*(?:\*\*)?(?i:nit|important|pre-existing)(?: \(\w+\))?(?:(?:\*\*)?(?: ?[:—]| -)(?:\*\*)?|\*\*)'
places: ['https://\S+?/blob/[0-9a-f]+/(?P<path>[^#?\s]+)#L(?P<line>\d+)(?:-L(?P<end>\d+))?']
levels:
  "🔴": {severity: important, name: important}
  "🟡": {severity: suggestion, name: nit}
  "🟣": {severity: suggestion, name: pre-existing, origin: pre-existing}
section: ['^Found (?P<count>\d+) issues?[^\n]*']
item: ['^\d+\. +', '^(?P<text>\*\*)\d+\. ']
