package procs

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// How late a timer may fire: as Linux has it by default, and for the agent's own processes.
const usualSlack, ownSlack = 50 * time.Microsecond, time.Millisecond

// RelaxTimers is for the agent, and so for all that it starts down to the shims, which undo it. After each
// call Go's monitor thread naps for 20 µs at a time, and waking it that often slows the next call by a tenth.
func RelaxTimers() { setSlack(ownSlack) }

func setSlack(slack time.Duration) {
	// It fails only in a program with C threads, which is then as it was.
	_, _, _ = syscall.AllThreadsSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, uintptr(slack), 0)
}
