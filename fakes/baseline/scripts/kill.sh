# PID GRACE-SECONDS, for the shell of run.sh, which leads the command's process group.
# The shell is spared at first, since its exit would hang up on a command that is tidying up.
kill -TERM $(pgrep -g "$1" | grep -vx "$1")
timeout "$2" tail --pid="$1" -s 0.02 -f /dev/null
kill -KILL -- "-$1"
