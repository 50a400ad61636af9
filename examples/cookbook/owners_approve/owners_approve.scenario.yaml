a member of the team approves:
  base: {CODEOWNERS: "/pay/ @acme/pay\n"}
  files: {pay/a.go: "package pay\n"}
  pull: {author: dev, approvals: [{author: ann}], teams: {ann: ["@acme/pay"]}}
  verdict: merge
an approver whose teams are unknown does not:
  base: {CODEOWNERS: "/pay/ @acme/pay\n"}
  files: {pay/a.go: "package pay\n"}
  pull: {author: dev, approvals: [{author: ann}]}
  verdict: incomplete
a change cannot choose its own owners:
  base: {CODEOWNERS: "/pay/ @acme/pay\n"}
  files: {pay/a.go: "package pay\n", CODEOWNERS: "/pay/ @bob\n"}
  pull: {author: dev, approvals: [{author: bob}]}
  verdict: incomplete
