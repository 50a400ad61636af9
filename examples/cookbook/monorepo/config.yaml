overrides:
  - paths: [/experiments/]
    rules: {gate.important: {agreement: 2}}
  - paths: [/payments/]
    rules: {hygiene.untested: {enabled: true, severity: important}}
