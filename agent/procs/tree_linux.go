package procs

import (
	"errors"
	"os"
	"os/signal"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// Entrench fits this process to be the parent of untrusted commands. Their orphans come to it, they
// cannot reach its memory or descriptors, and no signal that can be caught ends it.
func Entrench() error {
	// Caught and not ignored, because a command would inherit an ignored signal.
	signal.Notify(make(chan os.Signal, 1), unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGILL, unix.SIGTRAP,
		unix.SIGABRT, unix.SIGBUS, unix.SIGFPE, unix.SIGSEGV, unix.SIGTERM, unix.SIGSTKFLT, unix.SIGSYS, unix.SIGPIPE)
	return errors.Join(AdoptOrphans(), unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0))
}

// AdoptOrphans keeps every descendant of this process below it.
func AdoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// EndDescendants sends SIGTERM to everything below this process, and SIGKILL to what is left after
// grace. Someone else must be reaping.
func EndDescendants(grace time.Duration) {
	if !hasChildren() {
		return
	}
	signalAll(unix.SIGTERM, unix.SIGCONT)
	awaitChildless(grace, func() {})
	// A process that is another user's, or stuck in the kernel, cannot be waited for for ever.
	awaitChildless(2*time.Second, func() { signalAll(unix.SIGKILL) })
}

func awaitChildless(limit time.Duration, meanwhile func()) {
	deadline := time.Now().Add(limit)
	for pause := 200 * time.Microsecond; hasChildren() && time.Now().Before(deadline); pause = min(2*pause, 10*time.Millisecond) {
		meanwhile()
		time.Sleep(pause)
	}
}

func hasChildren() bool {
	var info unix.Siginfo
	return unix.Waitid(unix.P_ALL, 0, &info, unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil) == nil
}

// signalAll signals whole process groups, which also catches a child that was forked after the
// scan. Every group below a shim is in a session that was made there, so it has no outsider.
func signalAll(signals ...unix.Signal) {
	signalled := map[int]bool{unix.Getpgrp(): true}
	for _, process := range descendants() {
		target := -process.group
		if process.group == unix.Getpgrp() || process.group <= 1 {
			target = process.pid
		}
		if !signalled[-target] {
			signalled[-target] = true
			for _, each := range signals {
				_ = unix.Kill(target, each) // it may have just exited
			}
		}
	}
}

// isInteropClient reports whether a process stands in for a Windows program, as WSL's /init does.
func isInteropClient(candidate process) bool {
	program, err := os.Stat("/proc/" + strconv.Itoa(candidate.pid) + "/exe")
	if err != nil {
		return false
	}
	client, err := os.Stat("/init")
	return err == nil && os.SameFile(program, client)
}
