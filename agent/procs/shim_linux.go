package procs

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// ShimVerb is the argument with which the agent's binary must call ServeShim.
const ShimVerb = "shim"

const channelFd = 3

// ServeShim starts the programs that it is ordered to, one tree at a time. When its channel closes,
// which the runner's death does too, it ends the tree and returns.
func ServeShim() error {
	unix.CloseOnExec(channelFd)
	link, err := newChannel(channelFd)
	if err != nil {
		return err
	}
	if err := Entrench(); err != nil {
		return err
	}
	setSlack(usualSlack)
	obey(link)
	return nil
}

func obey(link channel) {
	var current order
	var hadInterop atomic.Bool
	var tending sync.WaitGroup
	for {
		var next order
		fds, err := link.receive(&next)
		if err != nil {
			break
		}
		current = next
		pid, err := spawn(next, fds)
		if errno, failed := errors.AsType[unix.Errno](err); failed {
			_ = link.send(report{Errno: int(errno), Empty: true})
			continue
		}
		_ = link.send(report{Pid: pid, Shim: unix.Getpid()})
		tending.Go(func() { tend(link, pid, &hadInterop) })
	}
	hadInterop.Store(slices.ContainsFunc(descendants(), isInteropClient))
	EndDescendants(current.KillGrace)
	tending.Wait()
}

// spawn starts a program as the leader of a session of its own. Unless that is given a terminal, a
// prompt on /dev/tty fails and does not hang.
func spawn(next order, fds []int) (int, error) {
	// A shim's own 0, 1 and 2 are /dev/null, which is what a slot that was not given should be.
	files := []uintptr{0, 1, 2}
	for i, fd := range fds {
		defer unix.Close(fd)
		for len(files) <= next.Slots[i] {
			files = append(files, ^uintptr(0))
		}
		files[next.Slots[i]] = uintptr(fd)
	}
	if len(fds) != len(next.Slots) {
		return 0, unix.EMFILE
	}
	if next.Controlling {
		files[1], files[2] = files[0], files[0]
	}
	unix.Umask(next.Umask)
	var limit syscall.Rlimit
	if next.OpenFiles > 0 && syscall.Getrlimit(unix.RLIMIT_NOFILE, &limit) == nil {
		limit.Cur = min(next.OpenFiles, limit.Max)
		_ = syscall.Setrlimit(unix.RLIMIT_NOFILE, &limit) // any soft limit up to the hard one is allowed
	}
	return syscall.ForkExec(next.Path, next.Argv, &syscall.ProcAttr{
		Dir: next.Dir, Env: next.Env, Files: files, Sys: &syscall.SysProcAttr{Setsid: true, Setctty: next.Controlling},
	})
}

// tend reaps a tree until it is empty, and reports the exit of its first process on the way.
func tend(link channel, first int, hadInterop *atomic.Bool) {
	news := report{Pid: first, Shim: unix.Getpid()}
	untold := false
	for !news.Empty {
		options := 0
		if untold {
			options = unix.WNOHANG // usually nothing is left, and one report can say both
		}
		var status unix.WaitStatus
		pid, err := unix.Wait4(-1, &status, options, nil)
		if pid == first {
			news.Exited, news.Status, untold = true, status, true
		}
		if news.Empty = errors.Is(err, unix.ECHILD); news.Empty || pid == 0 {
			news.HadInterop, untold = hadInterop.Load(), false
			_ = link.send(news) // with the runner gone, the tree is still to be reaped
		}
	}
}
