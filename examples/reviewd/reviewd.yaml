# Secrets come from the environment: see reviewd.service and docs/reviewd.md.
public_url: https://review.example.org

data_dir: /var/lib/reviewd

forge:
  kind: forgejo
  url: https://git.example.org

repositories: [acme/shop, acme-tools/*]

# Without this, only "/reviewctl review" starts a review.
review_on: [open, push]
# Anyone else's pull request waits for a writer's command.
review_for: writers

reviewers:
  - {name: claude, adapter: claude, api_key_env: ANTHROPIC_API_KEY}
  - {name: codex, adapter: codex, model: gpt-5.5, effort: high, api_key_env: OPENAI_API_KEY}

sandbox:
  memory: 2GiB
  disk: 1GiB
  processes: 512
  # Package hosts, for reviewers that build and test. Each reviewer's model host is allowed already.
  hosts: [packages.example.org]
