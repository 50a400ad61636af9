preset: balanced
overrides:
  - branches: [release/*]
    preset: strict
    quorum: {min: 2}
    rules:
      hygiene.todo: {enabled: true, severity: important}
