generated code does not block:
  base: {.gitattributes: "*.pb.go linguist-generated\n"}
  files: {a.pb.go: "package a\n"}
  findings: [{title: An error is ignored, severity: important, locations: [{path: a.pb.go, line: 1}]}]
  verdict: merge
a change cannot mark its own files:
  files: {a.pb.go: "package a\n", .gitattributes: "*.pb.go linguist-generated\n"}
  findings: [{title: An error is ignored, severity: important, locations: [{path: a.pb.go, line: 1}]}]
  verdict: merge-with-fixes
