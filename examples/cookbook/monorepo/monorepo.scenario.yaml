one model does not block an experiment:
  files: {experiments/a.go: "package a\n"}
  findings: [{title: An error is ignored, severity: important, locations: [{path: experiments/a.go, line: 1}]}]
  verdict: merge
it does block other code:
  files: {web/a.go: "package a\n"}
  findings: [{title: An error is ignored, severity: important, locations: [{path: web/a.go, line: 1}]}]
  verdict: merge-with-fixes
payments need tests:
  files: {payments/a.go: "package a\n"}
  verdict: merge-with-fixes
