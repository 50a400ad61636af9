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
  ok-exit-codes:
    description: The exit codes with which the step succeeds. "0 1 3" leaves the verdict to the commit status.
    default: "0"
  version:
    description: The tag of the release to download. The default is the one after the @ in `uses`.
    default: ""
  releases:
    description: The URL that holds a folder for each release. The default is that of the action's own repository.
    default: ""
  checksum:
    description: The SHA-256 that the archive must have, beside the one that the release lists.
    default: ""

outputs:
  exit-code:
    description: 0 for merge, 1 for blockers, 2 for no verdict and 3 for incomplete.
    value: ${{ steps.run.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: download
      shell: bash
      env:
        ACTION: ${{ github.action_path }}
        OWN_REPOSITORY: ${{ github.action_repository }}
        VERSION: ${{ inputs.version || github.action_ref }}
        RELEASES: ${{ inputs.releases }}
        CHECKSUM: ${{ inputs.checksum }}
      run: |
        releases=${RELEASES:-${OWN_REPOSITORY:+$GITHUB_SERVER_URL/$OWN_REPOSITORY/releases/download}}
        code=3
        if [ -n "$releases" ] && [ -n "$VERSION" ]; then
          code=0
          sh "$ACTION/scripts/download.sh" "${releases%/}/$VERSION" "$RUNNER_TEMP/reviewctl-bin" "$CHECKSUM" || code=$?
        fi
        if [ "$code" -ne 3 ]; then exit "$code"; fi
        echo 'reviewctl: there is no release to download, so it is built from source'
        cd "$ACTION"
        digest=$(find . -type f -not -path './.git/*' | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "source=$digest" >>"$GITHUB_OUTPUT"
    - id: cache
      if: steps.download.outputs.source
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/reviewctl-bin
        key: reviewctl-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.source }}
    - if: steps.download.outputs.source && steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v5
      with:
        go-version: 1.26.x # go.mod would give 1.26.0, which lacks the later fixes
        check-latest: true
        cache: false
    - id: build
      if: steps.download.outputs.source && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: go build -buildvcs=false -o "$RUNNER_TEMP/reviewctl-bin/" ./cmd/reviewctl
    # The binary is saved before any reviewer runs, and whatever the verdict.
    - if: steps.download.outputs.source && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/reviewctl-bin
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - if: runner.os == 'Linux' && contains(inputs.args, 'review')
      shell: bash
      env:
        ACTION: ${{ github.action_path }}
      run: sh "$ACTION/scripts/bubblewrap.sh" || echo '::warning::bubblewrap could not be installed'
    - id: run
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
        OK_EXIT_CODES: ${{ inputs.ok-exit-codes }}
        REVIEWCTL_SANDBOX: required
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
        if [[ " $OK_EXIT_CODES " != *" $code "* ]]; then exit "$code"; fi
