a change waits during the freeze:
  now: 2026-12-24
  verdict: incomplete
a hotfix merges:
  now: 2026-12-24
  pull: {labels: [{name: hotfix, by: ann, permission: write}]}
  verdict: merge
the freeze ends:
  now: 2027-01-04
  verdict: merge
