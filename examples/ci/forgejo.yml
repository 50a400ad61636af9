# Reviews pull requests in Forgejo Actions or Gitea Actions. Make the status "reviewctl" required, not a job.
# `reviewctl init --ci forgejo` writes this file. The variable REVIEWCTL_SOURCE can name another clone URL of reviewctl.
name: review

on:
  pull_request:
    types: [opened, reopened, synchronize, edited, labeled, unlabeled]
  pull_request_review:
  pull_request_review_comment:
  issue_comment:

env:
  SOURCE: ${{ vars.REVIEWCTL_SOURCE || format('{0}/your-org/reviewctl', github.server_url) }}
  VERSION: "v1.0.0"

jobs:
  # New code, or a new base branch, gets a review. Only another review cancels it.
  review:
    if: >-
      github.event.changes.ref
      || contains(fromJSON('["opened", "reopened", "synchronize", "synchronized"]'), github.event.action)
    runs-on: ubuntu-latest # a label of your runner
    timeout-minutes: 60
    concurrency:
      group: reviewctl-review-${{ github.event.pull_request.number }}
      cancel-in-progress: true
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Fetch reviewctl
        run: |
          rm -rf .reviewctl-action && git init -q .reviewctl-action && cd .reviewctl-action
          git fetch -q --depth 1 -- "$SOURCE" "$VERSION" && git checkout -q FETCH_HEAD
          echo "RELEASES=${SOURCE%.git}/releases/download" >>"$GITHUB_ENV"
      - uses: ./.reviewctl-action
        with:
          version: ${{ env.VERSION }}
          releases: ${{ env.RELEASES }}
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
      && !github.event.changes.ref
      && !contains(fromJSON('["opened", "reopened", "synchronize", "synchronized"]'), github.event.action)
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
      - name: Fetch reviewctl
        run: |
          rm -rf .reviewctl-action && git init -q .reviewctl-action && cd .reviewctl-action
          git fetch -q --depth 1 -- "$SOURCE" "$VERSION" && git checkout -q FETCH_HEAD
          echo "RELEASES=${SOURCE%.git}/releases/download" >>"$GITHUB_ENV"
      - uses: ./.reviewctl-action
        with:
          version: ${{ env.VERSION }}
          releases: ${{ env.RELEASES }}
          args: |
            eval
            --publish
            --again
          ok-exit-codes: 0 1 3
          ledger-key: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
