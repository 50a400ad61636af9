# yaml-language-server: $schema=schemas/config/schema.json
#
# `reviewctl eval` reads this folder from the base branch, so an edit takes effect once it is merged.
# Try one first with `reviewctl eval --policy .reviewctl`, and check it with `reviewctl policy check`.
schema: reviewctl/config/v1

# By default every review given must be complete, and there must be one. With min: 0, the rules alone are a gate.
# quorum:
#   min: 2
#   required: [codex]

# How to weigh each reviewer, and how `reviewctl review` runs it.
# reviewers:
#   - {name: codex, adapter: codex, model: gpt-5.5, effort: high, timeout: 20m}
#   - {name: gemini, adapter: gemini, trust: low}
#   - {name: golangci-lint, scope: hunk, levels: {warning: important}, rules: {godot: suggestion}}

# Switches and parameters. `reviewctl policy list` shows them all.
# rules:
#   hygiene.fixup_commits: {enabled: true}
#   gate.important: {agreement: 2}
#   repo.sensitive_paths: {prefixes: [auth/, billing/]}

# Conventions that need no Rego.
# conventions:
#   - {id: no-println, message: Log with slog, forbid: 'fmt\.Println\(', paths: ["*.go"], except: ["*_test.go"]}
#   - {id: api-docs, message: Document API changes, paths: [api/], require: [docs/api.md]}
#   - {id: subjects, message: Start the subject with a capital letter, subject: '^[A-Z]', severity: suggestion}

# Exceptions. A waived finding stays in the report.
# waivers:
#   - {finding: 3a9c1e27, reason: Fixed by the next release of the driver, owner: storage-team, expires: 2030-01-31}
#   - {rule: conventions.no-println, path: cmd/demo/, reason: The demo prints, owner: docs-team}
