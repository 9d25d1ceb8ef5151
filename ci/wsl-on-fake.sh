#!/bin/sh
# Usage, under `fakewsl run`: wsl-on-fake.sh bare|beside COMMAND...
# Runs `gangway-conform run` with the wsl target on the fake: on a WSL with no distros, or beside the fake's two.
set -eu

wsl.exe --export Ubuntu "$GANGWAY_PROFILE_DIR/rootfs.tar" >/dev/null
if [ "$1" = bare ]; then
	wsl.exe --unregister Ubuntu >/dev/null
	wsl.exe --unregister Debian >/dev/null
fi
shift
exec "$@" --target wsl --rootfs "$GANGWAY_PROFILE_DIR/rootfs.tar"
