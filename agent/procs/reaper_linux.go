package procs

import (
	"os"
	"os/signal"
	"sync"

	"golang.org/x/sys/unix"
)

// reaper collects every child of this process, and remembers how the latest ones ended. That is
// the only way to learn the status of a command that has killed its own shim.
type reaper struct {
	mu     sync.Mutex
	recent [64]struct {
		pid    int
		status unix.WaitStatus
	}
	count int
}

func startReaper() *reaper {
	r := &reaper{}
	changed := make(chan os.Signal, 1)
	signal.Notify(changed, unix.SIGCHLD)
	go func() {
		for range changed {
			r.collect()
		}
	}()
	return r
}

func (r *reaper) collect() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for {
		var status unix.WaitStatus
		pid, _ := unix.Wait4(-1, &status, unix.WNOHANG|unix.WUNTRACED, nil)
		switch {
		case pid <= 0:
			return
		case status.Stopped():
			_ = unix.Kill(-pid, unix.SIGCONT) // a command has stopped a shim, which no one else would wake
		default:
			slot := &r.recent[r.count%len(r.recent)]
			slot.pid, slot.status = pid, status
			r.count++
		}
	}
}

// fate gives the status of an orphan that has ended, or else says whether it is still there.
func (r *reaper) fate(pid int) (status unix.WaitStatus, ended, exists bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, child := range r.recent {
		if child.pid == pid {
			return child.status, true, false
		}
	}
	return 0, false, unix.Kill(pid, 0) == nil
}
