package main

import (
	"io"
	"os"
	"os/signal"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// console is the terminal that the launcher's streams lead to, if any does.
type console struct {
	streams [3]bool
	cooked  *term.State
}

func findConsole() console {
	return console{streams: [3]bool{term.IsTerminal(0), term.IsTerminal(1), term.IsTerminal(2)}}
}

// screen is where the pty's output goes.
func (c *console) screen() io.Writer {
	switch {
	case c.streams[stdout]:
		return stdout
	case c.streams[stderr]:
		return stderr
	default:
		return io.Discard
	}
}

// connect passes keys and window sizes on to a pty.
func (c *console) connect(pty int) {
	if c.streams == [3]bool{} {
		return
	}
	if c.streams[stdin] {
		c.cooked, _ = term.MakeRaw(int(stdin))
	}
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, unix.SIGWINCH)
	c.copySize(pty)
	go func() {
		for range resized {
			c.copySize(pty)
		}
	}()
}

func (c *console) copySize(pty int) {
	for fd := range c.streams {
		if size, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ); err == nil {
			_ = unix.IoctlSetWinsize(pty, unix.TIOCSWINSZ, size)
			return
		}
	}
}

func (c *console) restore() {
	if c.cooked != nil {
		_ = term.Restore(int(stdin), c.cooked)
	}
}
