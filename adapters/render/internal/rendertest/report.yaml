# A report with one of everything.
schema: reviewctl/report/v1
verdict: merge-with-fixes
date: "2026-03-02"
round: 3
reasons:
  - {rule: gate.important, reason: 2 important findings block}
notices:
  - {rule: gate.policy_edited, reason: "The change edits .reviewctl/, and was judged by the base's policy", prominent: true}
  - {rule: gate.coverage, reason: No reviewer covered docs/cache.md}
progress: {new: [3a9c1e27, 77d0b2c4], still_open: [b41f09aa], fixed: [0c5e7f31]}
change:
  base: main
  merge_base: 5d41402abc4b2a76b9719d911017c592aa3f10de
  head: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b
  files:
    - {path: cache/store.go, status: modified, added: 31, removed: 6, hunks: [{old_start: 38, old_lines: 12, new_start: 38, new_lines: 24}]}
    - {path: cache/evict.go, status: modified, added: 9, removed: 4, hunks: [{old_start: 17, old_lines: 10, new_start: 17, new_lines: 6}]}
    - {path: docs/cache.md, status: added, added: 12, removed: 0}
  commits:
    - {sha: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b, subject: Keep the cache on disk, body: "", author: author, merge: false}
  uncovered: [docs/cache.md]
policy: {source: .reviewctl at main, digest: "sha256:2c26b46b68ffc68ff99b453c1d30413413422d706483bfa0f98a5e886266e7ae", edited: true}
pull:
  number: 42
  url: https://forge.example/acme/cache/pulls/42
  title: Keep the cache on disk
  author: author
  unresolved:
    - id: t1
      url: https://forge.example/acme/cache/pulls/42#t1
      path: cache/store.go
      line: 58
      comments: [{author: maintainer, permission: write, body: "Should the folder follow `XDG_CACHE_HOME`?"}]
findings:
  - id: 3a9c1e27
    label: I1
    title: A crash during `Save` leaves a truncated index
    body: |-
      `os.WriteFile` truncates the index before it writes. If the process dies in between, the next `Load` fails to parse it, and **every entry is forgotten**.

      Deleting the file recovers, at the price of a cold cache.
    severity: important
    status: open
    blocking: true
    impact: degraded
    recovery: one-step
    first_round: 3
    fix:
      text: Write to a temporary file, then rename it.
      replacement: "\ttmp := s.path + \".tmp\"\n\tif err := os.WriteFile(tmp, data, 0o600); err != nil {\n\t\treturn err\n\t}\n\treturn os.Rename(tmp, s.path)"
    locations:
      - {path: cache/store.go, line: 47, grounding: moved, scope: added, cited_line: 44, quote: "return os.WriteFile(s.path, data, 0o600)"}
      - {path: cache/store.go, line: 55, end_line: 57, grounding: in-range, scope: added}
    excerpt:
      line: 43
      lines: ["\tdata, err := json.Marshal(s.entries) // sorted by key", "\tif err != nil {", "\t\treturn fmt.Errorf(\"encoding the index: %w\", err)", "\t}", "\treturn os.WriteFile(s.path, data, 0o600)", "}"]
    sources:
      - {reviewer: claude, id: C1, title: A crash during `Save` leaves a truncated index, severity: critical, recovery: one-step, confidence: 0.9}
      - reviewer: codex
        id: "1"
        title: The index is not written atomically
        body: A reader can see half a file.
        severity: important
        original_severity: P1
        joined: "the same lines, and both name WriteFile and truncate"
        locations: [{path: cache/store.go, line: 47, grounding: in-range, scope: added}]
    assessments:
      - {reviewer: gemini, result: confirmed, reason: Nothing else guards the write.}
    trail:
      - {rule: calibration.recoverable, effect: at_most, from: critical, to: important, reason: one step recovers from it, file: policies/calibration/recoverable/recoverable.rego, line: 9}
      - {rule: gate.important, effect: block, reason: an important finding blocks, file: policies/gate/important/important.rego, line: 14}
  - id: b41f09aa
    label: I2
    title: Eviction no longer holds the lock
    body: The change removes `s.mu.Lock()`, so `evict` races with `Get`.
    severity: important
    status: open
    blocking: true
    first_round: 1
    carried: true
    locations: [{path: cache/evict.go, line: 20, side: old, grounding: verified, scope: hunk}]
    excerpt: {line: 19, lines: ["func (s *Store) evict() {", "\ts.mu.Lock()", "\tdefer s.mu.Unlock()"]}
    sources: [{reviewer: codex, id: "2", title: Eviction no longer holds the lock, severity: important, round: 1}]
    trail: [{rule: gate.important, effect: block, reason: an important finding blocks}]
  - id: 77d0b2c4
    label: I3
    title: Nothing limits the size of the folder
    body: Entries are counted, not weighed, so a few large ones can fill the disk.
    severity: important
    status: open
    blocking: false
    origin: pre-existing
    locations: []
    sources: [{reviewer: claude, id: I1, title: Nothing limits the size of the folder, severity: important}]
    trail: []
  - id: e2a7c915
    label: S1
    title: The result of `file.Close` is not checked
    body: ""
    severity: suggestion
    status: open
    blocking: false
    rule: errcheck
    url: https://lint.example/errcheck
    locations: [{path: "cache/100% a#b.go", line: 8, grounding: in-range, scope: added}]
    sources: [{reviewer: lint, kind: tool, id: "1", title: The result of `file.Close` is not checked, severity: suggestion, original_severity: warning}]
    trail: []
  - id: 5be81d60
    label: S2
    title: Name the permission bits
    body: A constant would say why they are private.
    severity: suggestion
    status: open
    blocking: false
    folded: true
    locations: [{path: cache/store.go, line: 47, grounding: in-range, scope: added}]
    sources: [{reviewer: claude, id: S1, title: Name the permission bits, severity: suggestion}]
    trail: [{rule: rounds.convergence, effect: fold, reason: the last round already saw this code}]
  - id: 9d3f6a08
    label: X1
    title: The token is logged
    body: "`debug.go` prints every header."
    severity: critical
    status: dropped
    blocking: false
    locations: [{path: cache/debug.go, line: 900, grounding: file-missing, scope: outside, quote: "log.Print(req.Header)"}]
    sources: [{reviewer: gemini, id: C1, title: The token is logged, severity: critical}]
    trail:
      - {rule: calibration.invented, effect: drop, from: open, to: dropped, reason: cache/debug.go does not exist}
      - {rule: calibration.lone_critical, effect: at_most, from: critical, to: important, reason: only one model rates it critical, overruled: true}
  - id: 0c5e7f31
    label: X2
    title: Keys may climb out of the folder
    body: A key with `..` names a file elsewhere.
    severity: critical
    status: fixed
    blocking: false
    first_round: 1
    carried: true
    locations: [{path: cache/store.go, line: 39, grounding: in-range, scope: added}]
    sources: [{reviewer: codex, id: "1", title: Keys may climb out of the folder, severity: critical, round: 2}]
    trail: [{rule: rounds.fixed, effect: settle, from: open, to: fixed, reason: its code changed and nobody raised it again}]
  - id: c8127be3
    label: X3
    title: Use a database for the index
    body: ""
    severity: suggestion
    status: declined
    blocking: false
    locations: []
    sources: [{reviewer: gemini, id: S1, title: Use a database for the index, severity: suggestion}]
    trail: [{rule: rounds.decided, effect: settle, from: open, to: declined, reason: "declined by maintainer: the index stays small"}]
reviewers:
  - {name: claude, status: complete, summary: "The design is sound, but the index needs an atomic write.", findings: 3, unique: 2, lowered: 1, covered: 2, usage: {seconds: 431, cost_usd: 1.42}}
  - {name: codex, status: complete, findings: 1, covered: 2, usage: {seconds: 58}}
  - name: gemini
    status: partial
    findings: 2
    unique: 2
    dropped: 1
    problems: [{file: reviews/gemini.json, line: 31, field: "findings[2].severity", message: "expected critical, important or suggestion"}]
  - {name: lint, kind: tool, status: complete, findings: 1, unique: 1, left_out: 17}
notes:
  - {reviewer: claude, section: strength, text: "`Store` hides the file layout from its callers."}
  - {reviewer: codex, section: testing, text: No test kills the process while it saves.}
