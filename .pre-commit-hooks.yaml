# Hooks for the pre-commit program. They run the reviewctl on the PATH, and `args` can add its flags.
- id: reviewctl
  name: reviewctl
  description: Judge the branch with what is staged.
  entry: reviewctl review --staged --remember --allow-empty
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: reviewctl-push
  name: reviewctl
  description: Judge the branch that is pushed.
  entry: sh -c 'exec reviewctl review --head "${PRE_COMMIT_LOCAL_BRANCH:-HEAD}" --remember --allow-empty "$@"' sh
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-push]
  minimum_pre_commit_version: 3.2.0
