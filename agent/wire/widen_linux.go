package wire

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// Widen gives a pipe or a socket room for a whole window. A writer that finds its pipe full is woken
// for every page that is taken out, and those wake-ups cost more than moving the bytes does.
func Widen(stream any) {
	const room = 1 << 20 // the most that an ordinary user may ask for
	file, ok := stream.(syscall.Conn)
	if !ok {
		return
	}
	if raw, err := file.SyscallConn(); err == nil {
		// One of the two fails, and a stream that stays narrow is only slower.
		_ = raw.Control(func(fd uintptr) {
			_, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, room)
			_ = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_SNDBUF, room)
		})
	}
}
