package batch

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Enter changes the policy of this process, and so of all that it starts. One that the user chose stays.
func Enter() {
	if policy() == unix.SCHED_NORMAL {
		var priority int32
		// If the kernel refuses, or the program has C threads, all works as before.
		_, _, _ = syscall.AllThreadsSyscall(unix.SYS_SCHED_SETSCHEDULER, 0, unix.SCHED_BATCH, uintptr(unsafe.Pointer(&priority)))
	}
}

// Entered reports whether this process has the policy.
func Entered() bool {
	return policy() == unix.SCHED_BATCH
}

func policy() uintptr {
	current, _, _ := unix.RawSyscall(unix.SYS_SCHED_GETSCHEDULER, 0, 0, 0)
	return current
}
