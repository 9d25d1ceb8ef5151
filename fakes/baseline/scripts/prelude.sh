# Every script starts with this. What comes before the mark is from rc files or wsl.exe.
mark=$'\036baseline\036'
printf %s "$mark"
printf %s "$mark" >&2
version_format=%d:%i:%s:%.9Y:%.9Z

# fail CODE MESSAGE
fail() {
	printf '%s%s %s' "$mark" "$1" "$2" >&2
	exit 1
}

# missing PATH tells a path that is not there from one that may not be looked at.
missing() {
	[[ $(LC_ALL=C stat -L -- "$1" 2>&1) == *'Permission denied' ]] && fail FS_PERMISSION_DENIED "$1: permission denied"
	fail FS_NOT_FOUND "$1 does not exist"
}
