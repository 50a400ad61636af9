logins: ["cursor[bot]"]
rerun: comment "bugbot run"
hide: ['Additional Locations']
ignore: ['<!-- BUGBOT_REVIEW_STALE -->']
refused: ['^(?:<h\d>|\W)*(?P<reason>Bugbot (?:couldn.t|could not|can.t|failed to) run[^<\n]*)', '\A\W*Skipping Bugbot[^\n]*']
finished: ['Bugbot (?:has )?reviewed your changes[^\n]* found (?:\d+|no) (?:new |potential )*(?:issues?|bugs?)']
commit: ['Bugbot[^\n]* for commit \[?`?(?P<commit>[0-9a-f]{7,64})']
fields:
  - '\A\s*#+ +(?:Bug: *)?(?P<title>[^\n]+)'
  - '^\*\*(?P<level>\w+) [Ss]everity\*\*'
places: ['^(?P<path>[^\s#`<][^#`\n]*)#L(?P<line>\d+)(?:-L(?P<end>\d+))?$']
