#!/bin/sh
# Usage: download.sh RELEASE DIR [SHA256]
#
# Puts reviewctl in DIR. RELEASE is the URL of the folder that holds a release's archives and checksums.txt. The
# archive must have the checksum that is listed there, and SHA256 if that is given.
#
# The exit code is 3 if there is no archive to be had for this system, so that the caller can build instead.
set -eu
release=${1%/} dir=$2 pinned=$(printf %s "${3:-}" | tr A-F a-f)

case $(uname -s) in
Linux) system=linux ;;
Darwin) system=darwin ;;
*) system=windows ;;
esac
case $(uname -m) in
x86_64 | amd64) processor=amd64 ;;
aarch64 | arm64) processor=arm64 ;;
*) processor=$(uname -m) ;;
esac

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

unavailable() {
	echo "reviewctl: the release has no archive for ${system}_$processor, or cannot be reached" >&2
	exit 3
}
fetch() { curl --fail --silent --show-error --location --retry 2 --max-time 300 --output "$work/$1" "$release/$1" || unavailable; }

fetch checksums.txt
entry=$(tr -d '\r' <"$work/checksums.txt" | grep -E -m 1 "^[0-9a-f]{64}  reviewctl_[^/ ]+_${system}_$processor\.(tar\.gz|zip)\$") || unavailable
listed=${entry%% *} archive=${entry##* }
fetch "$archive"

actual=$( (sha256sum 2>/dev/null || shasum -a 256) <"$work/$archive" | cut -d ' ' -f 1)
for expected in "$listed" "${pinned:-$listed}"; do
	if [ "$actual" != "$expected" ]; then
		echo "reviewctl: $archive has the checksum $actual, not $expected, so it is not run" >&2
		exit 1
	fi
done

mkdir -p "$dir"
case $archive in
*.zip) unzip -q -o "$work/$archive" reviewctl.exe -d "$dir" || exit 1 ;;
*) tar -xzf "$work/$archive" -C "$dir" reviewctl || exit 1 ;;
esac
