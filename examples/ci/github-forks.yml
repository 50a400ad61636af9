# Use in place of github.yml when pull requests come from forks.
#
# pull_request_target runs the default branch's workflow, with secrets. So the change is fetched as data and never
# checked out, the job with the model's key cannot write, and the job that can write runs no reviewer.
# Keep the key in the environment "review", and give that required reviewers to approve each run.
name: review

on:
  pull_request_target:
    types: [opened, synchronize, reopened, ready_for_review, edited, labeled, unlabeled]
  merge_group:

permissions: {}

concurrency:
  group: reviewctl-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    environment: review
    permissions:
      contents: read
      pull-requests: read
      statuses: read
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Fetch the change
        if: github.event.pull_request
        env:
          NUMBER: ${{ github.event.pull_request.number }}
          GH_TOKEN: ${{ github.token }}
        run: git -c credential.helper='!gh auth git-credential' fetch origin "refs/pull/$NUMBER/head"
      - uses: your-org/reviewctl@main
        continue-on-error: true # the next job gives the verdict, and fails if there is no report
        with:
          args: |
            review
            --pr=auto
            --format=text
            --format=json=${{ runner.temp }}/report.json
          ledger-key: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: ${{ runner.temp }}/report.json
          if-no-files-found: error
          overwrite: true

  publish:
    needs: review
    runs-on: ubuntu-latest
    permissions:
      contents: read # with write, the threads of fixed findings are resolved instead of deleted
      pull-requests: write
      statuses: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: report
      - uses: your-org/reviewctl@main
        with:
          args: |
            publish
            report.json
          ledger-key: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
