schema: reviewctl/config/v1

quorum:
  required: [golangci-lint]

reviewers:
  # The tree is kept clean, so a result counts wherever it is.
  - {name: golangci-lint, scope: all}

rules:
  hygiene.fixup_commits: {enabled: true}
  hygiene.todo: {enabled: true, severity: important, except: ["*.md", "*_test.rego", testdata/]}
  hygiene.untested: {enabled: true}

conventions:
  - id: subject
    message: Start the subject with a capital letter, and keep it under 80 characters
    subject: '^[A-Z].{0,78}$'
    severity: suggestion
  - id: generated-schemas
    message: Run `make generate` after changing a schema
    paths: [schemas/*.cue]
    require: [schemas/json/]
    severity: suggestion
