logins: ["gemini-code-assist[bot]"]
rerun: comment "/gemini review"
hide: ['^(?:Style Guide )?References$']
refused: ['^\[!(?:WARNING|CAUTION|IMPORTANT|NOTE)\]\s+(?P<reason>[^\n]*(?:quota limit|unable to|encountered an error)[^\n.]*)']
running: ['I.m currently reviewing this pull request']
finished: ['\A\s*#+ Code Review *$']
fields:
  - '\A\s*(?:!\[(?P<category>security)-\w+\]\([^)\n]*\)\s*)?!\[(?:security-)?(?P<level>[\w-]+)\]\([^)\n]*\)'
