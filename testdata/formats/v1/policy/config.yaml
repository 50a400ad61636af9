schema: reviewctl/config/v1
quorum: {min: 2, required: [codex]}
reviewers:
  - {name: codex, adapter: codex, model: gpt-5.5, effort: high, timeout: 20m}
  - {name: lint, trust: low, scope: hunk, levels: {warning: important}, rules: {godot: suggestion}}
rules:
  gate.important: {agreement: 1}
conventions:
  - {id: status, message: Explain the status code, forbid: StatusCreated, paths: [server/], except: ["*_test.go"]}
waivers:
  - {rule: conventions.status, path: server/, reason: It is plain, owner: web-team, expires: 2099-01-01}
