#!/bin/sh
# Judges the branch with what is staged. `git commit --no-verify` skips it.

# The first commit has no base to be judged against.
git rev-parse --quiet --verify HEAD >/dev/null || exit 0
exec reviewctl review --staged --remember --allow-empty
