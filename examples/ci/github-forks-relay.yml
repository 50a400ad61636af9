# On a fork's pull request, an approval or a reply in a thread starts a run that has no secrets and may not write.
# This one does nothing but end, which starts the workflow "review". Its title names the pull request.
name: review relay
run-name: ${{ github.event.pull_request.number }}

on:
  pull_request_review:
    types: [submitted, edited, dismissed]
  pull_request_review_comment:
    types: [created, edited, deleted]

permissions: {}

jobs:
  relay:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - run: "true"
