# PID, of a command's shell. Each launch leads a process group of its own.
kill -KILL -- "-$1"
