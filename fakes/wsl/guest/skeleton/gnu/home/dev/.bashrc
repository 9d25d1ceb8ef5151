# As on Debian and Ubuntu, all that follows is for interactive shells only.
case $- in
    *i*) ;;
    *) return ;;
esac

PS1='\u@\h:\w\$ '
