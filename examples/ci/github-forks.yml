# Reviews every pull request, also those from forks. Make the status "reviewctl" required, not a job.
# `reviewctl init --ci github --forks` writes this file, and github-forks-relay.yml beside it.
#
# A public repository must allow the event pull_request_target in its Actions policy. That event runs the default
# branch's workflow, with secrets. So the change is fetched as data and never checked out, the job with the model's key
# cannot write, and the jobs that can write run no reviewer.
# Keep the model's key in the environment "review", and give that required reviewers to approve each run.
name: review

on:
  pull_request_target:
    types: [opened, reopened, synchronize, edited, labeled, unlabeled, ready_for_review, converted_to_draft]
  issue_comment:
    types: [created, edited, deleted]
  workflow_run:
    workflows: [review relay]
    types: [completed]
  merge_group:

permissions: {}

env:
  NUMBER: ${{ github.event.pull_request.number || github.event.issue.number || github.event.workflow_run.display_title }}
  HEAD: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha }}

jobs:
  # New code, or a new base branch, gets a review. An earlier success on the commit is withdrawn first.
  start:
    if: >-
      github.event.merge_group || github.event.changes.base
      || contains(fromJSON('["opened", "reopened", "synchronize"]'), github.event.action)
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      statuses: write
    steps:
      - name: Set the status to pending
        env:
          TOKEN: ${{ github.token }}
        run: |
          curl --fail --silent --show-error --retry 3 --header "Authorization: Bearer $TOKEN" --header 'Content-Type: application/json' \
            --data "{\"context\": \"reviewctl\", \"state\": \"pending\", \"description\": \"Waiting for the review (#$NUMBER)\"}" \
            "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/statuses/$HEAD"

  review:
    needs: start
    runs-on: ubuntu-latest
    timeout-minutes: 60
    environment: review
    outputs:
      report: report-${{ github.run_attempt }} # so that publish can be run again by itself
    concurrency:
      group: reviewctl-review-${{ github.event.pull_request.number || github.ref }}
      cancel-in-progress: true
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
          TOKEN: ${{ github.token }}
        run: |
          git -c credential.helper='!printf "username=token\npassword=%s\n" "$TOKEN" #' fetch origin "refs/pull/$NUMBER/head"
      - uses: your-org/reviewctl@v1.0.0
        with:
          args: |
            review
            --pr=auto
            --format=text
            --format=json=${{ runner.temp }}/report.json
          ok-exit-codes: 0 1 3
          ledger-key: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - uses: actions/upload-artifact@v4
        with:
          name: report-${{ github.run_attempt }}
          path: ${{ runner.temp }}/report.json
          if-no-files-found: error

  publish:
    needs: [start, review]
    if: ${{ !cancelled() && needs.start.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read # with write, the threads of fixed findings are resolved instead of deleted
      pull-requests: write
      statuses: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ needs.review.outputs.report }}
      - uses: your-org/reviewctl@v1.0.0
        with:
          args: |
            publish
            report.json
          ledger-key: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
      - name: Say that there is no verdict
        if: failure()
        env:
          TOKEN: ${{ github.token }}
        run: |
          curl --fail --silent --show-error --retry 3 --header "Authorization: Bearer $TOKEN" --header 'Content-Type: application/json' \
            --data "{\"context\": \"reviewctl\", \"state\": \"error\", \"description\": \"No verdict; the workflow's log says why (#$NUMBER)\"}" \
            "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/statuses/$HEAD"

  # Any other event judges the stored reviews again. So does a review, for what was said while it ran.
  judge:
    needs: [start, publish]
    if: >-
      !cancelled() && (needs.start.result == 'skipped' || needs.publish.result == 'success')
      && (github.event.pull_request || github.event.issue.pull_request || github.event.workflow_run)
      && github.event.pull_request.state != 'closed' && github.event.issue.state != 'closed'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency:
      group: reviewctl-judge-${{ github.event.pull_request.number || github.event.issue.number || github.event.workflow_run.display_title }}
    permissions:
      contents: read
      pull-requests: write
      statuses: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Fetch the change
        env:
          TOKEN: ${{ github.token }}
        run: |
          # A fork can rewrite the relay, so nothing but a number is taken from it.
          [[ $NUMBER =~ ^[0-9]+$ ]] || { echo 'The relay names no pull request.'; exit 1; }
          git -c credential.helper='!printf "username=token\npassword=%s\n" "$TOKEN" #' fetch origin "refs/pull/$NUMBER/head"
      - uses: your-org/reviewctl@v1.0.0
        with:
          args: |
            eval
            --publish
            --again
            --pr=${{ env.NUMBER }}
          ok-exit-codes: 0 1 3
          ledger-key: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
