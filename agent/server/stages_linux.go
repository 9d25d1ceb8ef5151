package server

import (
	"context"
	"os"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/wire"
)

// stages is a handler that is exchanged for the real one when the settings have come.
type stages struct{ current atomic.Pointer[wire.Mux] }

func (s *stages) enter(mux wire.Mux) { s.current.Store(&mux) }

func (s *stages) Handle(ctx context.Context, call wire.Call) ([]byte, error) {
	return s.current.Load().Handle(ctx, call)
}

// pollable opens an inherited descriptor so that waiting on it parks a goroutine and not a thread.
// The thread that reads a request can then serve it, which spares a wake-up on every call.
func pollable(fd int, name string) *os.File {
	_ = unix.SetNonblock(fd, true) // a descriptor that stays blocking is only slower
	return os.NewFile(uintptr(fd), name)
}
