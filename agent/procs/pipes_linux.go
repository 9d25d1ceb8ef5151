package procs

import (
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/wire"
)

// outputGrace is how long output is waited for after a command's exit, when something that it
// started still holds the pipe.
const outputGrace = 50 * time.Millisecond

// pipes connects a program's descriptors to streams.
type pipes struct {
	slots, theirs []int
	input         *os.File
	outputs       []*os.File
	copying       sync.WaitGroup
	held          atomic.Int32 // the outputs that have not ended
}

// open makes a pipe, one of whose ends (0 reads, 1 writes) will be the program's descriptor slot.
func (p *pipes) open(slot, theirEnd int) (*os.File, error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return nil, err
	}
	p.slots, p.theirs = append(p.slots, slot), append(p.theirs, ends[theirEnd])
	ours := ends[1-theirEnd]
	err := unix.SetNonblock(ours, true)
	return os.NewFile(uintptr(ours), "pipe"), err
}

func (p *pipes) feed(from io.Reader, typed bool) (err error) {
	switch {
	case from == nil:
		return nil
	case typed:
		p.input, err = p.openKeyboard()
	default:
		p.input, err = p.open(0, 0)
	}
	if err != nil {
		return err
	}
	go func() {
		switch _, err := wire.Copy(p.input, from); {
		case err != nil: // input that broke off must not look whole, so it stays open until the run ends
		case typed:
			_, _ = p.input.WriteString("\x04")
		default:
			_ = p.input.Close()
		}
	}()
	return nil
}

// openKeyboard makes stdin a terminal, though not the controlling one. Given a pipe, tools such as
// rg would wait for input that nobody means to type.
func (p *pipes) openKeyboard() (*os.File, error) {
	// The user's own terminal has done the echoing.
	keys, slave, err := openPTY(func(modes *unix.Termios) { modes.Lflag &^= unix.ECHO })
	if err == nil {
		p.slots, p.theirs = append(p.slots, 0), append(p.theirs, slave)
	}
	return keys, err
}

func (p *pipes) collect(slot int, to io.Writer) error {
	if to == nil {
		return nil
	}
	output, err := p.open(slot, 1)
	if err != nil {
		return err
	}
	p.outputs = append(p.outputs, output)
	p.copying.Add(1)
	p.held.Add(1)
	go func() {
		defer output.Close()
		_, err := wire.Copy(to, output)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			_ = output.SetReadDeadline(time.Time{})
			_, _ = io.CopyN(to, output, pending(output))
		}
		p.held.Add(-1)
		p.copying.Done()
		// A daemon would die of SIGPIPE if nobody read on.
		for err != nil {
			_ = output.SetReadDeadline(time.Time{})
			if _, err = io.Copy(io.Discard, output); !errors.Is(err, os.ErrDeadlineExceeded) {
				return
			}
		}
	}()
	return nil
}

// share gives slot the pipe that another has, if it has one.
func (p *pipes) share(slot, other int) error {
	i := slices.Index(p.slots, other)
	if i < 0 {
		return nil
	}
	fd, err := unix.FcntlInt(uintptr(p.theirs[i]), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		p.slots, p.theirs = append(p.slots, slot), append(p.theirs, fd)
	}
	return err
}

func pending(pipe *os.File) (size int64) {
	control(pipe, func(fd int) {
		queued, _ := unix.IoctlGetUint32(fd, unix.TIOCINQ)
		size = int64(queued)
	})
	return size
}

// handOver closes this process's copies of the program's ends.
func (p *pipes) handOver() {
	for _, fd := range p.theirs {
		_ = unix.Close(fd)
	}
	p.theirs = nil
}

// finish returns when all that the program itself wrote has been passed on.
func (p *pipes) finish() {
	p.handOver()
	if p.input != nil {
		_ = p.input.Close()
	}
	deadline := time.Now().Add(outputGrace)
	for _, output := range p.outputs {
		_ = output.SetReadDeadline(deadline) // it fails for a pipe that is done with
	}
	p.copying.Wait()
}
