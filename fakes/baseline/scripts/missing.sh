# Prints the packages whose programs are missing.
for tool in bwrap:bubblewrap git:git rg:ripgrep; do
	command -v "${tool%:*}" >/dev/null || echo "${tool#*:}"
done
