# PATH SECONDS. Prints "ready", and then "changed" after each scan that finds something newer than the last.
stamps=$(mktemp -d) || exit
trap 'rm -r -- "$stamps"' EXIT
# stamp lets the clock tick, so that whatever changes afterwards is newer.
stamp() { touch "$stamps/$1" && sleep 0.02; }
stamp last
echo ready
while sleep "$2" && stamp next; do
	[[ -z $(find "$1" -newer "$stamps/last" -print -quit) ]] || echo changed
	mv "$stamps/next" "$stamps/last"
done
