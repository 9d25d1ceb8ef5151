package cli

import (
	"os"
	"os/signal"
	"syscall"
)

// resizes gives a function that waits until the window may have a new size, or reports false when done.
func resizes(done <-chan struct{}) func() bool {
	changed := make(chan os.Signal, 1)
	signal.Notify(changed, syscall.SIGWINCH)
	return func() bool {
		select {
		case <-changed:
			return true
		case <-done:
			signal.Stop(changed)
			return false
		}
	}
}

// passEscapes has nothing to do: a Linux terminal always acts on escape sequences.
func passEscapes(int) (restore func()) { return func() {} }
