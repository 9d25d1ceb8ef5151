package procs

import (
	"bytes"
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

type process struct {
	pid, parent, group int
	name, born         string
	state              byte
}

// is tells a process from a later one that got its number.
func (p process) is(other process) bool { return p.pid == other.pid && p.born == other.born }

func descendants() []process { return descendantsOf(os.Getpid()) }

// descendantsOf lists the processes below one, each after its parent.
func descendantsOf(ancestor int) []process {
	children := map[int][]process{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if found, ok := readProcess(entry.Name()); ok {
			children[found.parent] = append(children[found.parent], found)
		}
	}
	below := children[ancestor]
	for i := 0; i < len(below); i++ {
		below = append(below, children[below[i].pid]...)
		delete(children, below[i].pid)
	}
	return below
}

func readProcess(name string) (found process, ok bool) {
	pid, err := strconv.Atoi(name)
	if err != nil {
		return found, false
	}
	stat, _ := os.ReadFile("/proc/" + name + "/stat")
	// The fields after the program's name, which may hold anything, start with: state, parent, group.
	const startTime = 19
	nameEnd := bytes.LastIndexByte(stat, ')')
	fields := bytes.Fields(stat[nameEnd+1:])
	if len(fields) <= startTime {
		return found, false
	}
	parent, _ := strconv.Atoi(string(fields[1]))
	group, _ := strconv.Atoi(string(fields[2]))
	return process{pid, parent, group, string(stat[bytes.IndexByte(stat, '(')+1 : nameEnd]), string(fields[startTime]), fields[0][0]}, true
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
