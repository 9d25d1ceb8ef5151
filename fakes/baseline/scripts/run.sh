# WORKDIR COMMAND NAME=VALUE... The status is printed, since wsl.exe misreads 67 and 87.
cd -- "$1" 2>/dev/null || fail WORKDIR_MISSING "$1"
printf %s "$$$mark"
(
	export -- "${@:3}"
	eval "set --; $2"
)
printf %s "$mark$?"
