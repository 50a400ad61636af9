logins: ["chatgpt-codex-connector[bot]"]
rerun: comment "@codex review"
strip: ['^Useful\? React with[^\n]*', '^\|[^|\n]*Security Review[^\n]*']
hide: ['About Codex']
refused:
  - '(?:\A\s*[^\n]*|^[^\w\n]*(?:You have reached your )?)Codex usage limits[^\n.]*'
  - '^[^\w\n]*Codex Review: Something went wrong'
  - '^[^\w\n]*To use Codex here[^\n]*'
  - '^\|[^|\n]*Code Review[^|\n]*\|[^|\w\n]*(?P<reason>Failed|Cancell?ed|Skipped)'
running: ['^\|[^|\n]*Code Review[^|\n]*\|[^|\w\n]*(?:Running|Queued)']
finished:
  - '^#+ 💡 Codex Review'
  - '\A\W*Codex Review: Didn.t find any major issues'
  - '^\|[^|\n]*Code Review[^|\n]*\|[^|\w\n]*Completed'
commit:
  - '^\*\*Reviewed commit:\*\* `(?P<commit>[0-9a-f]{7,64})`'
  - '^\|[^|\n]*Code Review[^|\n]*\|[^|\n]*\| *\[?`(?P<commit>[0-9a-f]{7,64})`'
  - '^https://\S+/blob/(?P<commit>[0-9a-f]{40,64})/'
fields:
  - '\A\s*\*\*(?:<sub>)*!\[(?P<level>\w+) Badge\]\([^)\n]*\)(?:</sub>)* *(?P<title>[^\n]+?)\*\* *$'
  - '\A\s*(?:\*\*|<sub>)*!?\[(?P<level>P\d)[^\]\n]*\](?:\([^)\n]*\))?(?:</sub>|\*\*)*'
section: ['^#+ 💡 Codex Review']
item: ['^(?:https://\S+?/blob/[0-9a-f]+/(?P<path>[^#?\s]+)(?:\?[^#\s]*)?(?:#L(?P<line>\d+)(?:-L(?P<end>\d+))?)?\s+)?(?P<text>(?:\*\*|<sub>)*!\[\w+ Badge\])']
