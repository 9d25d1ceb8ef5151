package jsonrpc

import "runtime"

// GrowStack gives a new goroutine the stack that a call needs, in one step. Left to itself it would be
// doubled several times, deep in the JSON library, where each move has dozens of frames to adjust.
//
//go:noinline
func GrowStack() {
	var room [24 << 10]byte
	runtime.KeepAlive(&room)
}
