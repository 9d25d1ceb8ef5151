# PATH LIMIT. Prints the version and the content.
[[ -e $1 ]] || missing "$1"
[[ -f $1 ]] || fail FS_NOT_REGULAR_FILE "$1 is not a regular file"
[[ -r $1 ]] || fail FS_PERMISSION_DENIED "$1: permission denied"
version=$(stat -L -c "$version_format" -- "$1") || exit
IFS=: read -r _ _ size _ <<<"$version"
((size <= $2)) || fail FS_TOO_LARGE "$1 has $size bytes, and a whole read takes $2"
printf '%s\0' "$version"
cat -- "$1"
