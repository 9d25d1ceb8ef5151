# $6 is true to replace all. The old and the new string are on stdin, each ended by a NUL.
[[ -e $file ]] || fail FS_STALE_VERSION "$file does not exist"
[[ -r $file ]] || fail FS_PERMISSION_DENIED "$file: permission denied"
[[ -n $expected ]] && check_version
LC_ALL=C
IFS= read -rd '' old
IFS= read -rd '' new
# This read succeeds only if it meets a NUL, and this grep only if a line is no UTF-8.
if IFS= read -rd '' text <"$file" || LC_ALL=C.UTF-8 grep -qaxv '.*' -- "$file"; then
	fail FS_NOT_TEXT "$file is not UTF-8 text"
fi
without=${text//"$old"/}
count=$(((${#text} - ${#without}) / ${#old}))
((count > 0)) || fail FS_EDIT_NOT_FOUND "$file does not hold oldString"
((count == 1)) || $6 || fail FS_AMBIGUOUS_EDIT "$file holds oldString $count times; quote more of it, or set replaceAll"
printf %s "$text"
publish < <(printf %s "${text//"$old"/"$new"}")
