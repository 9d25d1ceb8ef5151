package main

import (
	"io"
	"sync/atomic"

	"github.com/gangway-wsl/gangway/fakes/wsl"
	"github.com/gangway-wsl/gangway/fakes/wsl/link"
)

// meter cuts the link once it has carried a set number of bytes.
type meter struct {
	// limit is counted down by the one goroutine that relays its direction.
	limit   atomic.Pointer[link.Limit]
	reached func()
}

func (m *meter) arm(limit link.Limit) {
	m.limit.Store(&limit)
}

func (m *meter) counting(direction wsl.Direction, sink io.Writer) io.Writer {
	return meteredWriter{m, direction, sink}
}

type meteredWriter struct {
	meter     *meter
	direction wsl.Direction
	sink      io.Writer
}

func (w meteredWriter) Write(piece []byte) (int, error) {
	limit := w.meter.limit.Load()
	if limit == nil || limit.Direction != w.direction {
		return w.sink.Write(piece)
	}
	n, err := w.sink.Write(piece[:min(int64(len(piece)), limit.Bytes)])
	if limit.Bytes -= int64(n); limit.Bytes == 0 {
		w.meter.reached()
	}
	return n, err
}
