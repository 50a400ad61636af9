logins: ["qodo-code-review[bot]", "qodo-merge-pro[bot]", "qodo-free-for-open-source-projects[bot]"]
rerun: comment "/review"
strip:
  - '^[^\w\n]*(?:<\w+>)*[^\w\n]*Previous review results(?s:.*)'
  - '<img [^>]*alt="[^"]*(?:Divider|Logo)"[^>]*>'
  - '^\[Dismiss[^\n]*'
ignore: ['\A\W*(?:<h\d>)?Review Summary by Qodo']
refused: ['^[^\w\n]*(?:<\w+>)*(?P<reason>Qodo reviews are paused[^<\n]*|Failed to generate code suggestions)']
running: ['Check back in a few minutes']
finished: ['(?s)\A\W*(?:<!--.*?-->\s*)*(?:<h\d>)?Code Review by Qodo.*(?:Bugs? \(\d+\)|[Nn]o issues found)', '^#+ PR Reviewer Guide']
commit:
  - '<!-- https://\S+/commit/(?P<commit>[0-9a-f]{7,64}) -->'
  - 'Review updated until commit https://\S+/commit/(?P<commit>[0-9a-f]{7,64})'
  - '\]\(https://[^/\s]+/[^/\s]+/[^/\s]+/blob/(?P<commit>[0-9a-f]{40,64})/'
fields:
  - '\A\s*<img [^>]*alt="(?P<level>[^"]+)"[^>]*>'
  - '\A\s*\d+\\?\. +(?P<title>[^\n]+?)(?: *<code>[^\x00-\x7f][^<\n]*</code>(?: *<code>[^<\n]*</code>)*)? *(?:</summary>|$)'
  - '\A\s*\*\*Suggestion:\*\*'
places: ['\[(?P<path>[^\[\]\n]+)\[R(?P<line>\d+)(?:-R?(?P<end>\d+))?\]\]', '\[(?P<path>[^\[\]\n]+)\[L?(?P<line>\d+)(?:-L?(?P<end>\d+))?\]\]']
addressed: ['<code>[✓☑] ?Resolved</code>']
levels:
  action required: {severity: important}
  remediation recommended: {severity: suggestion}
section:
  - '^<img [^>]*alt="(?P<level>[^"]+)"[^>]*>'
  - '(?:Bugs?|Rule violations?|Requirement gaps?) \((?P<count>\d+)\)</code>'
  - 'Recommended focus areas for review'
  - '<td>🔒&nbsp;'
item:
  - '<summary>\s*(?P<text>\d+\. )'
  - '<a href=[^>]*#diff-[^>]*><strong>(?P<title>[^\n]+?)</strong></a>'
  - '<strong>(?P<title>Security concerns)</strong>'
end: ['</td></tr>']
