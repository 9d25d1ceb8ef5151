# PATH [--dereference]. Prints nothing for a file that is absent.
[[ -e $1 || -L $1 && -z $2 ]] || exit 0
stat $2 --printf "%A\0%s\0$version_format" -- "$1"
