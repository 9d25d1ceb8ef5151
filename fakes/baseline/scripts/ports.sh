# Prints the TCP ports that listen, in hexadecimal.
cat /proc/net/tcp* | awk '$4 == "0A" { sub(/.*:/, "", $2); print $2 }' | sort -u
