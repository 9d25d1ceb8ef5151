#!/bin/sh
# Installs what the rig lacks. As root it does so itself; otherwise it prints the one line to run with sudo.
# What only some scenarios need gets a note and no more. With nothing lacking it is silent and quick.
# --check changes nothing, even as root.
# --sudo runs that line, for a CI runner that is thrown away. --wine adds Wine, and --race a C compiler.
set -eu

needed=''  # packages without which no target works, or some scenarios cannot run
steps=''   # other commands that root must run
user=$(id -un)

have() { command -v "$1" >/dev/null 2>&1; }
need() { needed="$needed $1"; }
step() { steps="${steps:+$steps && }$1"; }
note() { echo "Note: $*" >&2; }

if [ "$(uname -s)" != Linux ]; then
	echo 'The container and local targets need Linux. On Windows, run this inside a WSL 2 distro.' >&2
	exit 1
fi

ssh=openssh-clients dropbear=dropbear
if have apt-get; then
	# A machine that has just started is often installing its own updates, so apt waits for its lock.
	install='apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=600'
	busybox=busybox-static uidmap=uidmap procps=procps python='python3 python3-venv' sftp=openssh-sftp-server ssh=openssh-client dropbear=dropbear-bin
elif have dnf; then
	install='dnf install -y' busybox=busybox uidmap=shadow-utils procps=procps-ng python=python3 sftp=openssh-server
elif have zypper; then
	install='zypper -n install' busybox=busybox uidmap=shadow procps=procps python=python3 sftp=openssh-server
elif have pacman; then
	install='pacman -S --needed --noconfirm' busybox=busybox uidmap=shadow procps=procps-ng python=python sftp=openssh ssh=openssh
else
	install='' busybox=busybox uidmap=uidmap procps=procps python=python3 sftp=openssh
fi

# The local target's distros borrow this machine's /usr/bin, so a copy elsewhere on PATH does not count.
for pair in bwrap:bubblewrap rg:ripgrep busybox:$busybox git:git ps:$procps strace:strace \
	zsh:zsh fish:fish make:make inotifywait:inotify-tools npm:npm curl:curl openssl:openssl ssh:$ssh dropbearkey:$dropbear direnv:direnv; do
	[ -x "/usr/bin/${pair%%:*}" ] || need "${pair#*:}"
done
ls -d /usr/lib*/python3*/ensurepip >/dev/null 2>&1 || need "$python"
[ -x /usr/lib/openssh/sftp-server ] || [ -x /usr/libexec/openssh/sftp-server ] || [ -x /usr/lib/ssh/sftp-server ] ||
	[ -x /usr/libexec/ssh/sftp-server ] || need "$sftp"

case " $* " in *" --wine "*)
	[ -d /usr/lib/wine ] || have wine || if have apt-get; then need wine64; else need wine; fi ;;
esac

# Go's race detector is linked with the C library.
case " $* " in *" --race "*)
	have gcc || need gcc
	[ -e /usr/include/stdlib.h ] || if have apt-get; then need libc6-dev; elif have pacman; then need glibc; else need glibc-devel; fi ;;
esac

# The container target needs an engine. Only root gets podman unasked: anyone else falls back to the local target.
if [ "$(id -u)" = 0 ] && [ -z "${DOCKER_HOST-}" ] && [ ! -S /var/run/docker.sock ]; then
	have podman || need podman
	have runc || have crun || need runc
	# With it, the image is built from packages, and needs no registry.
	if have apt-get; then
		have mmdebstrap || need mmdebstrap
		[ -e /usr/share/keyrings/debian-archive-keyring.gpg ] || need debian-archive-keyring
	fi
fi

# Without root, a distro's users are the user's subordinate ids.
if [ "$(id -u)" != 0 ]; then
	have newuidmap || need "$uidmap"
	for kind in uid gid; do
		grep -Eqs "^($user|$(id -u)):" "/etc/sub$kind" && continue
		first=$(cat "/etc/sub$kind" 2>/dev/null | awk -F: 'BEGIN { top = 100000 } $2 + $3 > top { top = $2 + $3 } END { printf "%d", top }')
		step "touch /etc/sub$kind && usermod --add-sub${kind}s $first-$((first + 65535)) $user"
	done
fi

# Ubuntu 24.04 denies bwrap its user namespace. Lifting that relaxes the whole machine, so it is never done unasked.
restriction=kernel.apparmor_restrict_unprivileged_userns
restricted=$(cat "/proc/sys/kernel/${restriction#kernel.}" 2>/dev/null || echo 0)
[ "$restricted" = 0 ] || step "sysctl $restriction=0"

# The page scenarios are excused without a browser, so it is installed only where root is at hand or needed anyway.
if [ -z "${GANGWAY_BROWSER-}" ] && ! { have chromium-headless-shell || have chromium || have chromium-browser || have google-chrome; }; then
	if grep -qsx ID=debian /etc/os-release; then browser=chromium-headless-shell; else browser=chromium; fi
	if [ "$(id -u)" = 0 ] || [ "${1-}" = --sudo ] || [ -n "$needed$steps" ]; then
		need $browser
	else
		note "with no browser, the scenarios of the pages are excused. To run them: sudo sh -c '${install:-install} $browser'"
	fi
fi

[ -c /dev/fuse ] && [ -r /dev/fuse ] && [ -w /dev/fuse ] ||
	note "without FUSE, the scenarios of drives and of git in the sandbox are excused. To run them: sudo sh -c 'modprobe fuse && chmod 666 /dev/fuse'"
case $(uname -r) in [1-5].* | 6.[0-6].*)
	note "before Linux 6.7, the scenarios with Windows programs are excused. Inside WSL, to run them: wsl.exe --update" ;;
esac

if [ -n "$needed" ] && [ -z "$install" ]; then
	echo "The rig needs these packages; install them and run this again:$needed" >&2
	exit 1
fi
commands=${needed:+$install$needed}${needed:+${steps:+ && }}$steps
[ -n "$commands" ] || exit 0

if [ "${1-}" = --sudo ]; then
	echo "Running as root: $commands"
	exec sudo sh -c "$commands"
fi
if [ "$(id -u)" = 0 ] && [ -z "$steps" ] && [ "${1-}" != --check ]; then
	echo "Installing what the rig lacks:$needed"
	exec sh -c "$commands"
fi
cat >&2 <<MESSAGE
The rig needs a one-time step as root. Run this line, and then your command again:

  sudo sh -c '$commands'

MESSAGE
exit 1
