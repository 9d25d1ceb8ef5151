# PATH ARGUMENT... Globs are matched from the folder that rg runs in.
[[ -d $1 ]] && cd -- "$1"
rg "${@:2}" -- "$1" </dev/null
status=$?
((status <= 1)) || fail SEARCH_FAILED "rg failed with exit status $status"
