# Save as .forgejo/workflows/review.yml (.gitea/workflows on Gitea), and make the status "reviewctl" required.
# Set the variable REVIEWCTL_SOURCE to the clone URL of your copy of reviewctl.
name: review

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]

concurrency:
  group: reviewctl-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest # a label of your runner
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - name: Build reviewctl
        env:
          SOURCE: ${{ vars.REVIEWCTL_SOURCE }}
        run: |
          git clone --depth 1 -- "$SOURCE" "$RUNNER_TEMP/source"
          go build -C "$RUNNER_TEMP/source" -o "$RUNNER_TEMP/reviewctl" ./cmd/reviewctl
      - name: Review
        env:
          REVIEWCTL_TOKEN: ${{ github.token }}
          REVIEWCTL_LEDGER_KEY: ${{ secrets.REVIEWCTL_LEDGER_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          "$RUNNER_TEMP/reviewctl" review --publish
