name: reviewctl
description: Judge a pull request by its reviews, and publish the verdict.
branding:
  icon: check-square
  color: green

inputs:
  args:
    description: The arguments of reviewctl, one on each line. No shell reads them, so they need no quotes.
    default: |
      review
      --publish
  token:
    description: The token for reading the pull request and for publishing.
    default: ${{ github.token }}
  ledger-key:
    description: A secret that signs the ledger in the summary comment.
    default: ""

outputs:
  exit-code:
    description: 0 for merge, 1 for blockers, 2 for no verdict and 3 for incomplete.
    value: ${{ steps.run.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        digest=$(find . -type f -not -path './.git/*' | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "digest=$digest" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/reviewctl-bin
        key: reviewctl-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - id: build
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: go build -buildvcs=false -o "$RUNNER_TEMP/reviewctl-bin/" ./cmd/reviewctl
    # The binary is saved before any reviewer runs, and whatever the verdict.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/reviewctl-bin
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - id: run
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
        REVIEWCTL_TOKEN: ${{ inputs.token }}
        REVIEWCTL_LEDGER_KEY: ${{ inputs.ledger-key }}
      run: |
        args=()
        while read -r arg; do
          arg=${arg%$'\r'}
          if [ -n "$arg" ]; then args+=("$arg"); fi
        done <<<"$ARGS"
        if [ ${#args[@]} -eq 0 ]; then
          echo 'reviewctl: the input args is empty' >&2
          exit 2
        fi
        # A runner that cancels the job signals only this shell, and reviewctl may have writes to take back.
        "$RUNNER_TEMP/reviewctl-bin/reviewctl" "${args[@]}" &
        pid=$!
        trap 'kill -TERM "$pid"; wait "$pid"; exit 2' INT TERM
        code=0
        wait "$pid" || code=$?
        echo "exit-code=$code" >>"$GITHUB_OUTPUT"
        exit "$code"
