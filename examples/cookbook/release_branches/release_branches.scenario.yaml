a TODO merges into main:
  files: {a.go: "// TODO retry\n"}
  verdict: merge
a TODO blocks on a release branch:
  target: release/2.x
  files: {a.go: "// TODO retry\n"}
  verdict: merge-with-fixes
one reviewer is not enough there:
  target: release/2.x
  files: {a.go: "package a\n"}
  verdict: incomplete
