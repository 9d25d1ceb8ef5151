package hostpty

import (
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// outputGrace is how long output is waited for after the exit, when something else holds the PTY.
const outputGrace = 200 * time.Millisecond

type linuxPTY struct {
	master  *os.File
	command *exec.Cmd
	grace   time.Duration
	copied  chan struct{}
}

func start(command *exec.Cmd, spec Spec, output io.Writer) (PTY, error) {
	blocking, err := pty.StartWithSize(command, &pty.Winsize{Rows: uint16(spec.Rows), Cols: uint16(spec.Cols)})
	if err != nil {
		return nil, err
	}
	defer blocking.Close()
	// Only a descriptor that does not block can be closed while it is read.
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		err = unix.SetNonblock(fd, true)
	}
	if err != nil {
		_ = command.Process.Kill()
		_ = command.Wait()
		return nil, err
	}
	p := &linuxPTY{master: os.NewFile(uintptr(fd), "pty"), command: command, grace: spec.KillGrace, copied: make(chan struct{})}
	go func() {
		defer close(p.copied)
		_, _ = io.Copy(output, p.master) // it ends in EIO
	}()
	return p, nil
}

func (p *linuxPTY) Write(keys []byte) (int, error) { return p.master.Write(keys) }

func (p *linuxPTY) Resize(rows, cols int) error {
	raw, err := p.master.SyscallConn()
	if err != nil {
		return err
	}
	return raw.Control(func(fd uintptr) {
		_ = unix.IoctlSetWinsize(int(fd), unix.TIOCSWINSZ, &unix.Winsize{Row: uint16(rows), Col: uint16(cols)})
	})
}

func (p *linuxPTY) End() {
	_ = p.master.Close()
	time.AfterFunc(p.grace, func() { _ = p.command.Process.Kill() })
}

func (p *linuxPTY) Wait() (int, error) {
	defer p.master.Close()
	err := p.command.Wait()
	_ = p.master.SetReadDeadline(time.Now().Add(outputGrace))
	<-p.copied
	if p.command.ProcessState == nil {
		return 0, err
	}
	if status, ok := p.command.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return p.command.ProcessState.ExitCode(), nil
}
