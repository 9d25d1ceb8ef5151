# NAME=VALUE. Prints a line for each process that has that variable.
grep -lzxF -- "$1" /proc/[0-9]*/environ 2>/dev/null || true
