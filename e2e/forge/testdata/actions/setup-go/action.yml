name: setup-go
description: Stands in for actions/setup-go. A job that can download reviewctl must not get here.
inputs:
  go-version: {description: Ignored}
  check-latest: {description: Ignored}
  cache: {description: Ignored}
runs:
  using: composite
  steps:
    - shell: bash
      run: echo 'The job would build reviewctl.' && exit 1
