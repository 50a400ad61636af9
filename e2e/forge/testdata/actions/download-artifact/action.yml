name: download-artifact
description: Stands in for actions/download-artifact, with the folder in ARTIFACTS.
inputs:
  name: {description: The artifact}
runs:
  using: composite
  steps:
    - shell: bash
      run: cp "$ARTIFACTS/${{ inputs.name }}"/* .
