package link

import (
	"errors"
	"io"
	"sync"

	"golang.org/x/sys/unix"
)

// PieceSize is how much WSL's relay moves in one read.
const PieceSize = 4096

// Stream is a bare descriptor. It stays out of Go's poller, whose wake-ups would slow the link,
// and waits for itself if the descriptor is non-blocking.
type Stream int

func (s Stream) Read(buffer []byte) (int, error) {
	for {
		n, err := unix.Read(int(s), buffer)
		switch {
		case mustRetry(err):
			s.await(unix.POLLIN)
		case err != nil:
			return 0, err
		case n == 0:
			return 0, io.EOF
		default:
			return n, nil
		}
	}
}

func (s Stream) Write(data []byte) (int, error) {
	for written := 0; written < len(data); {
		n, err := unix.Write(int(s), data[written:])
		switch {
		case mustRetry(err):
			s.await(unix.POLLOUT)
		case err != nil:
			return written, err
		default:
			written += n
		}
	}
	return len(data), nil
}

func (s Stream) await(event int16) {
	_, _ = unix.Poll([]unix.PollFd{{Fd: int32(s), Events: event}}, -1)
}

func mustRetry(err error) bool {
	return errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR)
}

// Feed copies to a command's input in pieces, until either side ends.
func Feed(input io.Writer, source io.Reader) {
	_, _ = io.CopyBuffer(input, struct{ io.Reader }{source}, make([]byte, PieceSize))
}

// Outputs relays a command's outputs until it has exited. It does not wait for their end,
// which a child left in the background may put off for ever.
type Outputs struct {
	exited int // an eventfd
	pumps  sync.WaitGroup
}

// NewOutputs makes a relay with no outputs yet.
func NewOutputs() (*Outputs, error) {
	exited, err := unix.Eventfd(0, unix.EFD_CLOEXEC)
	return &Outputs{exited: exited}, err
}

// Relay starts copying an output to a sink. Then it hands the descriptor to done.
func (o *Outputs) Relay(sink io.Writer, output int, done func(fds ...int)) {
	o.pumps.Go(func() {
		o.pump(sink, output)
		done(output)
	})
}

// Drain delivers what was written before the command exited, and stops.
func (o *Outputs) Drain() {
	_, _ = unix.Write(o.exited, []byte{1, 0, 0, 0, 0, 0, 0, 0})
	o.pumps.Wait()
	CloseAll(o.exited)
}

func (o *Outputs) pump(sink io.Writer, output int) {
	// More than a pipe or a pty holds unless it is resized, so that a child that never pauses cannot hold us.
	const pendingPieces = 256
	_ = unix.SetNonblock(output, true)
	piece := make([]byte, PieceSize)
	events := []unix.PollFd{{Fd: int32(output), Events: unix.POLLIN}, {Fd: int32(o.exited), Events: unix.POLLIN}}
	for exited := false; !exited; {
		if _, err := unix.Poll(events, -1); err != nil {
			continue
		}
		exited = events[1].Revents != 0
		for range pendingPieces {
			n, err := unix.Read(output, piece)
			if mustRetry(err) {
				break
			}
			if n <= 0 {
				return
			}
			if _, err := sink.Write(piece[:n]); err != nil {
				return
			}
			if n < PieceSize && !exited {
				break
			}
		}
	}
}
