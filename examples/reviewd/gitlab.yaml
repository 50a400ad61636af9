# reviewd.yaml for gitlab.com. See docs/gitlab.md.
forge: {kind: gitlab}
repositories: [acme/*]   # with its subgroups
review_on: [open, push]
reviewers:
  - {name: claude, adapter: claude, api_key_env: ANTHROPIC_API_KEY}
