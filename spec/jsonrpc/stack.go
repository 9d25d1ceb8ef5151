package jsonrpc

import "runtime"

// crowd is the number of goroutines from which their memory matters more than one call's delay.
const crowd = 100

// GrowStack gives a new goroutine the stack that a call needs, in one step. Left to itself it would be
// doubled several times, deep in the JSON library, where each move has dozens of frames to adjust.
func GrowStack() {
	if runtime.NumGoroutine() < crowd {
		takeRoom()
	}
}

//go:noinline
func takeRoom() {
	var room [24 << 10]byte
	runtime.KeepAlive(&room)
}
