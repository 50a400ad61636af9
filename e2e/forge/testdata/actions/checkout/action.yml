name: checkout
description: Stands in for actions/checkout. It gets the branches, and no pull request's own ref.
inputs:
  fetch-depth: {description: Ignored}
  persist-credentials: {description: Ignored}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        TOKEN: ${{ github.token }}
      run: |
        git -c http.extraHeader="Authorization: token $TOKEN" clone -q "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git" .
