# Prints the name of the first system log that this user can read and that has any lines, and then
# its last $1 lines.
show() {
	name=$1
	shift
	text=$("$@" 2>/dev/null | tail -n "$lines" | tail -c 1000000)
	[ -z "$text" ] || { printf '%s\n%s\n' "$name" "$text"; exit; }
}
lines=$1
[ ! -d /run/systemd/system ] || show journalctl journalctl --quiet --no-pager --output short-iso --lines "$lines"
for file in /var/log/syslog /var/log/messages; do
	[ ! -f "$file" ] || show "$file" tail -n "$lines" "$file"
done
show dmesg dmesg
