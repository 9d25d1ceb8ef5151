package cli

import (
	"time"

	"golang.org/x/sys/windows"
)

// resizes gives a function that waits until the window may have a new size, or reports false when done.
// Windows tells of a resize only among the console's input records, which reading keys as text discards.
func resizes(done <-chan struct{}) func() bool {
	return func() bool {
		select {
		case <-time.After(100 * time.Millisecond):
			return true
		case <-done:
			return false
		}
	}
}

// passEscapes has the console act on escape sequences and line feeds as a Linux terminal does.
func passEscapes(screen int) (restore func()) {
	console := windows.Handle(screen)
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return func() {}
	}
	_ = windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING|windows.DISABLE_NEWLINE_AUTO_RETURN)
	return func() { _ = windows.SetConsoleMode(console, mode) }
}
