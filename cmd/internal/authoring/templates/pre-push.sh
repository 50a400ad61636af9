#!/bin/sh
# Judges each branch that is pushed. `git push --no-verify` skips it.
while read -r ref _ remote_ref _; do
	case "$ref $remote_ref" in
	'(delete) '*) ;;
	*' refs/heads/'*) reviewctl review --head "$ref" --remember --allow-empty </dev/null || exit ;;
	esac
done
