# Cleans up after a backend once its owner closes stdin, by choice or by dying.
# $1 is the backend's folder. Lines on stdin are shell commands, which may redefine stop_engine.
folder=$1
trap '' HUP INT TERM PIPE
stop_engine() { :; }

while IFS= read -r line; do eval "$line" </dev/null; done

# Only a host can delete its distros' files, and it does so when its owner has gone.
hosts_are_cleaning() {
	for disks in "$folder"/*/disks; do [ -e "$disks" ] && return; done
}
tries=300
while hosts_are_cleaning && [ $((tries -= 1)) -gt 0 ]; do sleep 0.1; done

stop_engine
rm -rf "$folder"
