package link

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"syscall"
)

const (
	headerSize     = 4
	maxMessage     = 16 << 20
	maxDescriptors = 8
)

// Conn carries messages. Many goroutines may send, and one may receive.
type Conn struct {
	file    *os.File
	sending sync.Mutex
}

// NewConn takes over a socket. Close interrupts a Receive only if the socket is non-blocking.
func NewConn(fd int) *Conn {
	syscall.CloseOnExec(fd)
	return &Conn{file: os.NewFile(uintptr(fd), "link")}
}

// Dial connects to a Unix socket, with blocking I/O.
func Dial(path string) (*Conn, error) {
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	if err := syscall.Connect(fd, &syscall.SockaddrUnix{Name: path}); err != nil {
		CloseAll(fd)
		return nil, err
	}
	return NewConn(fd), nil
}

// Pair makes a connection, and a descriptor for its other end to give away.
func Pair() (*Conn, int, error) {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, 0, fmt.Errorf("making a socket pair: %w", err)
	}
	if err := syscall.SetNonblock(ends[0], true); err != nil {
		CloseAll(ends[:]...)
		return nil, 0, err
	}
	return NewConn(ends[0]), ends[1], nil
}

// CloseAll closes descriptors.
func CloseAll(fds ...int) {
	for _, fd := range fds {
		_ = syscall.Close(fd)
	}
}

// Close hangs up.
func (c *Conn) Close() {
	_ = c.file.Close()
}

// Send sends a message, and gives the descriptors away: they are closed here, whatever happens.
func (c *Conn) Send(message any, fds ...int) error {
	defer CloseAll(fds...)
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	frame := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
	var rights []byte
	if len(fds) > 0 {
		rights = syscall.UnixRights(fds...)
	}
	c.sending.Lock()
	defer c.sending.Unlock()
	for len(frame) > 0 {
		err := whenReady(c.file, syscall.RawConn.Write, func(fd int) error {
			n, err := syscall.SendmsgN(fd, frame, rights, nil, syscall.MSG_NOSIGNAL)
			if err == nil {
				frame, rights = frame[n:], nil
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Receive reads a message, and returns the descriptors that came with it.
func (c *Conn) Receive(message any) ([]int, error) {
	header := make([]byte, headerSize)
	fds, err := c.receiveHeader(header)
	if err == nil {
		err = c.receiveBody(binary.BigEndian.Uint32(header), message)
	}
	if err != nil {
		CloseAll(fds...)
		return nil, err
	}
	return fds, nil
}

// CloseAndWait hangs up, and returns when the other side has too.
func (c *Conn) CloseAndWait() {
	_ = whenReady(c.file, syscall.RawConn.Write, func(fd int) error { return syscall.Shutdown(fd, syscall.SHUT_WR) })
	c.AwaitHangUp()
	c.Close()
}

// AwaitHangUp returns when either side has closed the connection.
func (c *Conn) AwaitHangUp() {
	_, _ = io.Copy(io.Discard, c.file)
}

func (c *Conn) receiveHeader(header []byte) ([]int, error) {
	control := make([]byte, syscall.CmsgSpace(4*maxDescriptors))
	var n, controlSize int
	err := whenReady(c.file, syscall.RawConn.Read, func(fd int) (err error) {
		n, controlSize, _, _, err = syscall.Recvmsg(fd, header, control, syscall.MSG_CMSG_CLOEXEC)
		return err
	})
	if err != nil {
		return nil, err
	}
	var fds []int
	if parts, _ := syscall.ParseSocketControlMessage(control[:controlSize]); len(parts) > 0 {
		fds, _ = syscall.ParseUnixRights(&parts[0])
	}
	_, err = io.ReadFull(c.file, header[n:])
	return fds, err
}

func (c *Conn) receiveBody(size uint32, message any) error {
	if size > maxMessage {
		return fmt.Errorf("a message of %d bytes is over the limit", size)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(c.file, body); err != nil {
		return err
	}
	return json.Unmarshal(body, message)
}

// whenReady makes a system call on a file, waiting in Go's poller for as long as it would block.
func whenReady(file *os.File, wait func(syscall.RawConn, func(uintptr) bool) error, call func(fd int) error) error {
	raw, err := file.SyscallConn()
	if err != nil {
		return err
	}
	var callErr error
	if err := wait(raw, func(fd uintptr) bool {
		for callErr = call(int(fd)); errors.Is(callErr, syscall.EINTR); {
			callErr = call(int(fd))
		}
		return !errors.Is(callErr, syscall.EAGAIN)
	}); err != nil {
		return err
	}
	return callErr
}
