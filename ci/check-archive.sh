#!/bin/sh
# Usage: check-archive.sh ARCHIVE VERSION [FLAGS OF gangway-conform run]
# Uses a Linux archive as someone who has nothing else would: in an empty folder, with an empty home and no Go.
set -eu

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir "$folder/home" "$folder/path" "$folder/unpacked"
tar -xzf "$1" -C "$folder/unpacked" --strip-components=1 --touch
version=$2
shift 2

ln -s /usr/bin/* "$folder/path"
rm -f "$folder/path/go"
cd "$folder/unpacked"
alone() { env -i HOME="$folder/home" PATH="$folder/path" "$@"; }

if ! alone ./gangway --version | grep -qF -- "$version"; then
	echo "gangway --version does not say $version" >&2
	exit 1
fi
alone ./gangway-conform run --target local "$@"
grep -q '"verdict": *"conforms"' reports/out/report.json
