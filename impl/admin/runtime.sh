# Prints the state of the distro as lines of "NAME: VALUES", the form of /proc/meminfo.
cat /proc/meminfo
read -r line </proc/loadavg && echo "Load: $line"
read -r line </proc/uptime && echo "Uptime: $line"
echo "Processors: $(grep -c '^cpu[0-9]' /proc/stat)"
df -kP / | { read -r _ && read -r _ line && echo "Disk: $line"; }
set -- /proc/[0-9]*
echo "Processes: $#"
# The kernel's uptime is that of the VM, which all distros share. This one began with its init.
read -r line </proc/1/stat && echo "Init: ${line##*) }"
