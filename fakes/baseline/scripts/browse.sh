# PATH
[[ -e $1 ]] || missing "$1"
[[ -d $1 ]] || fail FS_NOT_DIRECTORY "$1 is not a folder"
ls -1ALp -- "$1" 2>/dev/null || true
