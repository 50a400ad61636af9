# Reviews the pull requests of this repository's own branches. Make the status "reviewctl" required, not a job.
# `reviewctl init --ci github` writes this file. A fork gets no secrets here: add --forks for that.
name: review

on:
  pull_request:
    types: [opened, reopened, synchronize, edited, labeled, unlabeled, ready_for_review, converted_to_draft]
  pull_request_review:
    types: [submitted, edited, dismissed]
  pull_request_review_comment:
    types: [created, edited, deleted]
  issue_comment:
    types: [created, edited, deleted]
  merge_group:

permissions:
  contents: read # with write, the threads of fixed findings are resolved instead of deleted
  pull-requests: write
  statuses: write

jobs:
  # New code, or a new base branch, gets a review. Only another review cancels it.
  review:
    if: >-
      github.event.merge_group || github.event.changes.base
      || contains(fromJSON('["opened", "reopened", "synchronize"]'), github.event.action)
    runs-on: ubuntu-latest
    timeout-minutes: 60
    concurrency:
      group: reviewctl-review-${{ github.event.pull_request.number || github.ref }}
      cancel-in-progress: true
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: your-org/reviewctl@v1.0.0
        with:
          args: |
            review
            --publish
          ledger-key: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}

  # Any other event judges the stored reviews again. This job has no model's key.
  judge:
    if: >-
      (github.event.pull_request || github.event.issue.pull_request)
      && github.event.pull_request.state != 'closed' && github.event.issue.state != 'closed'
      && !github.event.changes.base
      && !contains(fromJSON('["opened", "reopened", "synchronize"]'), github.event.action)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency:
      group: reviewctl-judge-${{ github.event.pull_request.number || github.event.issue.number }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Fetch the change
        env:
          NUMBER: ${{ github.event.pull_request.number || github.event.issue.number }}
          TOKEN: ${{ github.token }}
        run: |
          git -c credential.helper='!printf "username=token\npassword=%s\n" "$TOKEN" #' fetch origin "refs/pull/$NUMBER/head"
      - uses: your-org/reviewctl@v1.0.0
        with:
          args: |
            eval
            --publish
            --again
          ok-exit-codes: 0 1 3
          ledger-key: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
