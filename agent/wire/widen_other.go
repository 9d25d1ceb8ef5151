//go:build !linux

package wire

// Widen does nothing here: a pipe's size is fixed when it is made.
func Widen(any) {}
