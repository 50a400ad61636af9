a suggestion in auth blocks:
  files: {auth/a.go: "package auth\n"}
  findings: [{title: A weak hash, severity: suggestion, category: security, locations: [{path: auth/a.go, line: 1}]}]
  verdict: merge-with-fixes
the same elsewhere does not:
  files: {web/a.go: "package web\n"}
  findings: [{title: A weak hash, severity: suggestion, category: security, locations: [{path: web/a.go, line: 1}]}]
  verdict: merge
