package batch

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// timerSlack is how late a timer may fire. By default, Windows lets one be fifteen times as late.
const timerSlack = time.Millisecond

// Enter changes how this process is scheduled, and so all that it starts. A policy that the user chose stays.
// If the kernel refuses, or the program has C threads, all works as before.
func Enter() {
	if policy() != unix.SCHED_NORMAL {
		return
	}
	var priority int32
	_, _, _ = syscall.AllThreadsSyscall(unix.SYS_SCHED_SETSCHEDULER, 0, unix.SCHED_BATCH, uintptr(unsafe.Pointer(&priority)))
	_, _, _ = syscall.AllThreadsSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, uintptr(timerSlack), 0)
}

// Entered reports whether this process has the policy.
func Entered() bool {
	return policy() == unix.SCHED_BATCH
}

func policy() uintptr {
	current, _, _ := unix.RawSyscall(unix.SYS_SCHED_GETSCHEDULER, 0, 0, 0)
	return current
}
