package link

import (
	"fmt"
	"os"
	"syscall"
)

// Listener accepts connections on a Unix socket.
type Listener struct {
	file *os.File
}

// Bind makes a listening socket that anyone who can reach its path may use.
func Bind(path string) (int, error) {
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC|syscall.SOCK_NONBLOCK, 0)
	if err != nil {
		return 0, err
	}
	if err = syscall.Bind(fd, &syscall.SockaddrUnix{Name: path}); err == nil {
		err = syscall.Chmod(path, 0o777)
	}
	if err == nil {
		err = syscall.Listen(fd, syscall.SOMAXCONN)
	}
	if err != nil {
		CloseAll(fd)
		return 0, fmt.Errorf("listening on %s: %w", path, err)
	}
	return fd, nil
}

// NewListener takes over a socket from Bind.
func NewListener(fd int) *Listener {
	return &Listener{file: os.NewFile(uintptr(fd), "listener")}
}

// Accept waits for a connection, or for Close.
func (l *Listener) Accept() (*Conn, error) {
	var accepted int
	err := whenReady(l.file, syscall.RawConn.Read, func(fd int) (err error) {
		accepted, _, err = syscall.Accept4(fd, syscall.SOCK_CLOEXEC|syscall.SOCK_NONBLOCK)
		return err
	})
	if err != nil {
		return nil, err
	}
	return NewConn(accepted), nil
}

// Serve handles each connection in a goroutine, and then closes it. It returns after Close.
func (l *Listener) Serve(handle func(*Conn)) {
	for {
		conn, err := l.Accept()
		if err != nil {
			return
		}
		go func() {
			defer conn.Close()
			handle(conn)
		}()
	}
}

// Close stops listening.
func (l *Listener) Close() {
	_ = l.file.Close()
}
