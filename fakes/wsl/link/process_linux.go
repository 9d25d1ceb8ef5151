package link

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Process is a handle on a process that is not our child. Unlike a pid, it never comes to mean another.
type Process struct {
	pidfd *os.File
}

// Peer is the process that dialled.
func (c *Conn) Peer() (*Process, error) {
	var pidfd int
	err := whenReady(c.file, syscall.RawConn.Write, func(fd int) error {
		peer, err := unix.GetsockoptUcred(fd, unix.SOL_SOCKET, unix.SO_PEERCRED)
		if err == nil {
			pidfd, err = unix.PidfdOpen(int(peer.Pid), unix.PIDFD_NONBLOCK)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Process{os.NewFile(uintptr(pidfd), "pidfd")}, nil
}

// Kill kills it, if it is still there.
func (p *Process) Kill() {
	_ = whenReady(p.pidfd, syscall.RawConn.Write, func(fd int) error { return unix.PidfdSendSignal(fd, unix.SIGKILL, nil, 0) })
}

// AwaitExit returns when all its threads have ended, and all its descriptors are closed.
func (p *Process) AwaitExit() {
	_ = whenReady(p.pidfd, syscall.RawConn.Read, func(fd int) error {
		ready, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
		if ready == 0 {
			return unix.EAGAIN
		}
		return err
	})
}

// Close releases the handle.
func (p *Process) Close() {
	_ = p.pidfd.Close()
}
