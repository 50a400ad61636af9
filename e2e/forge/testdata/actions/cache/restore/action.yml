name: cache/restore
description: Stands in for actions/cache/restore, with a cache that is always empty.
inputs:
  path: {description: Ignored}
  key: {description: Ignored}
runs:
  using: composite
  steps:
    - shell: bash
      run: "true"
