#!/bin/sh
# Installs bubblewrap on a runner of Debian or Ubuntu that is thrown away after the job. It leaves other machines as
# they are. reviewctl itself tests the sandbox, and refuses to run a program without it.
set -eu

works() { bwrap --unshare-user --ro-bind / / true 2>/dev/null; }

if works || ! command -v apt-get >/dev/null; then
	exit 0
elif [ "${RUNNER_ENVIRONMENT:-}" = github-hosted ]; then
	sudo=$(command -v sudo) || sudo=
elif [ -e /.dockerenv ] || [ -e /run/.containerenv ]; then
	sudo=
else
	exit 0
fi

if ! command -v bwrap >/dev/null; then
	$sudo apt-get -qq update
	$sudo apt-get -qq install --yes --no-install-recommends bubblewrap
fi
# From 24.04, Ubuntu gives user namespaces only to programs whose AppArmor profile asks for them.
if ! works && command -v apparmor_parser >/dev/null; then
	printf 'abi <abi/4.0>,\nprofile bwrap /usr/bin/bwrap flags=(unconfined) {\n  userns,\n}\n' | $sudo apparmor_parser --replace
fi
