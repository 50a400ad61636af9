# Add beside github.yml to apply a /reviewctl command at once. It judges the reviews that the ledger holds for
# the head again, and calls no model. Without it, a command takes effect in the next review.
name: review decisions

on:
  issue_comment:
    types: [created, edited, deleted]
  pull_request_review_comment:
    types: [created, edited, deleted]

permissions:
  contents: read
  pull-requests: write
  statuses: write

jobs:
  judge:
    if: >-
      (github.event.pull_request || github.event.issue.pull_request)
      && (contains(github.event.comment.body, '/reviewctl') || contains(github.event.changes.body.from, '/reviewctl'))
      && contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association)
    runs-on: ubuntu-latest
    concurrency:
      group: reviewctl-${{ github.event.pull_request.number || github.event.issue.number }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Fetch the change
        env:
          NUMBER: ${{ github.event.pull_request.number || github.event.issue.number }}
          GH_TOKEN: ${{ github.token }}
        run: git -c credential.helper='!gh auth git-credential' fetch origin "refs/pull/$NUMBER/head"
      - uses: your-org/reviewctl@main
        with:
          args: |
            eval
            --publish
          ledger-key: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
