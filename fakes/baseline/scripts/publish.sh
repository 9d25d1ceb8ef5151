# PATH INTENT VERSION SYNC-FOLDER UMASK, for write.sh and edit.sh.
file=$1 intent=$2 expected=$3 sync_folder=$4 use_umask=$5
[[ $intent == createIfAbsent && -L $file && ! -e $file ]] && fail FS_NOT_REGULAR_FILE "$file is a dangling link"
[[ -L $file ]] && file=$(realpath -m -- "$file")
[[ -L $file ]] && fail FS_IO_ERROR "$1 is a link that loops"
[[ -e $file && ! -f $file ]] && fail FS_NOT_REGULAR_FILE "$file is not a regular file"
[[ $intent == createIfAbsent && -e $file ]] && fail FS_NOT_OBSERVED "$file exists; read it first"
folder=${file%/*}/

check_version() {
	[[ $intent != replaceIfVersion || $(stat -c "$version_format" -- "$file" 2>/dev/null) == "$expected" ]] ||
		fail FS_STALE_VERSION "$file has changed; read it again"
}

# publish puts stdin in the file's place, and prints the operation and the new version.
publish() {
	operation=create
	[[ -d $folder ]] || complaint=$(LC_ALL=C mkdir -p -- "$folder" 2>&1) || refuse
	staged=$(LC_ALL=C mktemp -- "$folder.baseline-XXXXXX" 2>&1) || complaint=$staged refuse
	trap '[[ -e $staged ]] && rm -f -- "$staged"' EXIT
	cat >"$staged" || fail FS_IO_ERROR "cannot write $file"
	if [[ -e $file ]]; then
		operation=update
		chmod --reference="$file" -- "$staged"
		[[ -O $file && -G $file ]] || chown --reference="$file" -- "$staged" ||
			fail FS_PERMISSION_DENIED "the owner of $file cannot be kept"
	elif $use_umask; then
		chmod =rw -- "$staged"
	fi
	sync -- "$staged" || exit
	check_version
	if [[ $intent == createIfAbsent ]]; then
		if ! ln -T -- "$staged" "$file"; then
			[[ -e $file ]] && fail FS_NOT_OBSERVED "$file exists; read it first"
			exit 1
		fi
		rm -- "$staged"
	else
		mv -fT -- "$staged" "$file" || exit
	fi
	if $sync_folder; then sync -- "$folder" || exit; fi
	stat --printf "\0$operation\0$version_format" -- "$file"
}

refuse() {
	case $complaint in
	*'Permission denied') fail FS_PERMISSION_DENIED "$file: permission denied" ;;
	*'Not a directory' | *'File exists') fail FS_NOT_FOUND "a parent of $file is not a folder" ;;
	*) fail FS_IO_ERROR "$complaint" ;;
	esac
}
