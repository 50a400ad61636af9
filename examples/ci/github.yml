# Save as .github/workflows/review.yml, and point `uses` at your copy of reviewctl.
# Make the status "reviewctl" required. A fork's token is read-only and it gets no secrets: see github-forks.yml.
name: review

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, edited, labeled, unlabeled]
  merge_group:

permissions:
  contents: read # with write, the threads of fixed findings are resolved instead of deleted
  pull-requests: write
  statuses: write

concurrency:
  group: reviewctl-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: your-org/reviewctl@main
        with:
          args: |
            review
            --publish
          ledger-key: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
