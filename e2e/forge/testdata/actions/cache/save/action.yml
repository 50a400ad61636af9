name: cache/save
description: Stands in for actions/cache/save, with a cache that is always empty.
inputs:
  path: {description: Ignored}
  key: {description: Ignored}
runs:
  using: composite
  steps:
    - shell: bash
      run: "true"
