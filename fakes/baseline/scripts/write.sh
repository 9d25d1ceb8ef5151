# The new content is on stdin.
[[ -e $file ]] && cat -- "$file"
publish
