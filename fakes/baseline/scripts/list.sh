# PATH. Prints the real path, then name, type, size and a link's target for each entry.
[[ -e $1 ]] || missing "$1"
[[ -d $1 ]] || fail FS_NOT_DIRECTORY "$1 is not a folder"
[[ -r $1 ]] && cd -P -- "$1" || fail FS_PERMISSION_DENIED "$1: permission denied"
printf '%s\0' "$PWD"
find -L . -mindepth 1 -maxdepth 1 -printf '%f\0%y\0%s\0' \
	\( -xtype l ! -type l -exec realpath -z {} \; -o -printf '\0' \) || true
