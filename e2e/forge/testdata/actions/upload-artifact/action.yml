name: upload-artifact
description: Stands in for actions/upload-artifact, with the folder in ARTIFACTS.
inputs:
  name: {description: The artifact}
  path: {description: Its one file}
  if-no-files-found: {description: Ignored}
runs:
  using: composite
  steps:
    - shell: bash
      run: mkdir "$ARTIFACTS/${{ inputs.name }}" && cp "${{ inputs.path }}" "$ARTIFACTS/${{ inputs.name }}"
