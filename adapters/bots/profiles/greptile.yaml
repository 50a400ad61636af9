logins: ["greptile-apps[bot]"]
rerun: comment "@greptileai review"
ignore: ['\A\W*(?:<sub>)?\W*\d+ files? reviewed, (?:\d+|no) comments?']
refused: ['<!-- greptile-status -->\s*(?P<reason>[^\n]*)', '\A[^\n]*trial has (?:ended|expired)[^\n.]*']
finished: ['(?s)Greptile Summary.*(?:Confidence [Ss]core: *\d(?:\.\d)?/5|Last reviewed commit:)', 'Confidence [Ss]core: *\d/5(?s:.*)Last reviewed commit:']
commit:
  - 'Last reviewed commit:[^\n]*/commit/(?P<commit>[0-9a-f]{7,64})'
  - 'Last reviewed commit: *\[?`?(?P<commit>[0-9a-f]{7,64})\b'
fields:
  - '\A\s*(?:<a [^>]*>)?<img [^>]*alt="(?P<level>P\d)"[^>]*>(?:</a>)?'
  - '\A\s*(?:<a [^>]*>)?<img [^>]*alt="(?P<category>security)"[^>]*>(?:</a>)?'
  # A title that is not bold is the rest of the badge's line.
  - '\A +(?P<title>[^*\n]{1,150})$'
  - '\A\s*(?:\*\*)?(?P<rule>logic|syntax|style)(?:\*\*)?:(?:\*\*)?'
  - '\A\s*\*\*(?P<title>[^\n]+?)\*\* *$'
section: ['(?:Comments Outside Diff|Additional Comments) \((?P<count>\d+)\)', '<!-- greptile_failed_comments -->']
item: ['^\d+\. `(?P<path>[^`\n]+)`(?:, lines? (?P<line>\d+)(?:-(?P<end>\d+))?)?[^\n]*']
end: ['<!-- /greptile_failed_comments -->']
