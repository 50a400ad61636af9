an API change alone blocks:
  files: {api/a.proto: "message A {}\n"}
  verdict: merge-with-fixes
with an entry it merges:
  files: {api/a.proto: "message A {}\n", CHANGELOG.md: "- Add A.\n"}
  verdict: merge
