# Cleans up after a backend once its owner closes stdin, by choice or by dying.
# It lies in the backend's folder. Each line on stdin is use_engine or start_podman, with an argument.
folder=${0%/*}
trap : HUP INT TERM PIPE
engine='' podman_home=''

use_engine() {
	engine=$1
}

start_podman() {
	podman_home=$1
	export CONTAINERS_CONF="$1/containers.conf" CONTAINERS_STORAGE_CONF="$1/storage.conf" TMPDIR="$folder"
	export XDG_RUNTIME_DIR="$1/run" XDG_DATA_HOME="$1/data" XDG_CONFIG_HOME="$1/config"
	unset DBUS_SESSION_BUS_ADDRESS CONTAINER_HOST
	exec 9>"$1/in-use" && flock -s 9
	# In a process group of its own: without root, podman runs itself again as a child, and passes no signal on.
	setsid sh -c 'podman system service --time=0 "unix://$0.sock" 2>"$0.log"; mv "$0.log" "$0.failed"' \
		"$folder/podman" 2>/dev/null 9>&- &
	service=$!
}

remove_containers() {
	"$@" ps -aq --filter "label=fakewsl.folder=$folder" | xargs -r "$@" rm -f
} >/dev/null 2>&1

stop_podman() {
	kill -KILL "$service" "-$service" 2>/dev/null
	wait 2>/dev/null
	remove_containers podman 9>&-
	# Without root, podman leaves a process that holds its user namespace. The last run out ends it.
	pause=$podman_home/run/libpod/tmp/pause.pid
	if flock -xn 9 && [ -s "$pause" ] && grep -qs 'podman\|catatonit' "/proc/$(cat "$pause")/comm"; then
		kill -KILL "$(cat "$pause")"
		rm -f "$pause"
	fi
}

# Only a host can delete its distros' files, which it does as soon as its owner has gone.
hosts_are_cleaning() {
	for disks in "$folder"/*/disks; do [ -e "$disks" ] && return; done
}

while read -r order argument; do "$order" "$argument"; done

tries=300
while hosts_are_cleaning && [ $((tries -= 1)) -gt 0 ]; do sleep 0.1; done
if [ -n "$podman_home" ]; then
	stop_podman
elif [ -n "$engine" ]; then
	remove_containers docker --host "$engine"
fi
rm -rf "$folder"
