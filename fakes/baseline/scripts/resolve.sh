# PATH
printf '%s\0' "$1"
realpath -zm -- "$1"
