package wire

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	// windowBytes is how much of a call's data may be under way before its receiver has used any. It
	// bounds memory, and lets the link's one reader queue frames without ever waiting for a call.
	windowBytes = 12 * ChunkBytes
	// politeWindowBytes takes its place while other calls are being made, whose frames have to wait
	// behind all that is under way.
	politeWindowBytes = 32 << 10
	// widenAfterBytes keeps wide pipes for the few streams that gain by them, since the kernel
	// allows each user only so much room in pipes.
	widenAfterBytes = 32 * ChunkBytes
)

// flow is one end of one call: the frames that have come for it, and its leave to send more.
type flow struct {
	link *link
	id   uint32

	mu      sync.Mutex
	queue   []frame
	credit  int // what this end may still send
	allowed int // what the peer may still send, with what it has sent that is not yet used
	queued  int // what it has sent that is not yet used
	arrived chan struct{}
	granted chan struct{}

	writing sync.Mutex
}

func newFlow(l *link, id uint32) *flow {
	l.newest.Store(&opening{id, time.Now()})
	return &flow{
		link: l, id: id, credit: windowBytes, allowed: windowBytes,
		arrived: make(chan struct{}, 1), granted: make(chan struct{}, 1),
	}
}

// deliver takes a frame from the link's reader. It never blocks.
func (f *flow) deliver(next frame) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if next.kind == kindCredit {
		amount, _ := binary.Uvarint(next.payload)
		f.credit += int(min(amount, windowBytes))
		wake(f.granted)
		return nil
	}
	if next.kind == kindData || next.kind == kindErrData {
		if f.queued += len(next.payload); f.queued > f.allowed || len(next.payload) == 0 {
			return errors.New("the peer sent data that it had no credit for")
		}
	}
	f.queue = append(f.queue, next)
	wake(f.arrived)
	return nil
}

func wake(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// next waits for a frame, and reports false if stop is closed first.
func (f *flow) next(stop <-chan struct{}) (frame, bool) {
	for {
		f.mu.Lock()
		if len(f.queue) > 0 {
			first := f.queue[0]
			f.queue[0] = frame{}
			f.queue = f.queue[1:]
			f.mu.Unlock()
			return first, true
		}
		f.mu.Unlock()
		select {
		case <-f.arrived:
		case <-stop:
			return frame{}, false
		}
	}
}

// finish marks a data frame as used, which in time lets the peer send more.
func (f *flow) finish(used frame) {
	used.recycle()
	window, grant := windowBytes, 0
	if f.link.hasCompany(f.id) {
		window = politeWindowBytes
	}
	f.mu.Lock()
	f.queued -= len(used.payload)
	if f.allowed -= len(used.payload); f.allowed <= window/2 {
		grant, f.allowed = window-f.allowed, window
	}
	f.mu.Unlock()
	if grant > 0 {
		// A broken link is the reader's to report.
		_ = f.link.send(kindCredit, f.id, binary.AppendUvarint(nil, uint64(grant)))
	}
}

// spend waits until some of want may be sent, and gives how much.
func (f *flow) spend(ctx context.Context, want int) (int, error) {
	for {
		f.mu.Lock()
		allowed := min(want, f.credit, ChunkBytes)
		f.credit -= allowed
		f.mu.Unlock()
		if allowed > 0 {
			return allowed, nil
		}
		select {
		case <-f.granted:
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

// flowWriter sends data frames of one kind.
type flowWriter struct {
	ctx  context.Context
	flow *flow
	kind frameKind
}

func (w *flowWriter) Write(data []byte) (int, error) {
	w.flow.writing.Lock()
	defer w.flow.writing.Unlock()
	sent := 0
	for sent < len(data) {
		allowed, err := w.flow.spend(w.ctx, len(data)-sent)
		if err != nil {
			return sent, err
		}
		if err := w.flow.link.send(w.kind, w.flow.id, data[sent:sent+allowed]); err != nil {
			return sent, protocol.Errorf(Lost, "%v", err)
		}
		sent += allowed
	}
	return sent, nil
}

// flowReader reads a call's input. It gives io.EOF only when the caller has said that the input is
// whole, so a lost link can never pass for the end of a file.
type flowReader struct {
	ctx     context.Context
	flow    *flow
	current frame
	offset  int
}

func (r *flowReader) Read(buffer []byte) (int, error) {
	if r.current.kind == 0 {
		var ok bool
		if r.current, ok = r.flow.next(r.ctx.Done()); !ok {
			return 0, r.ctx.Err()
		}
	}
	if r.current.kind != kindData {
		return 0, io.EOF
	}
	n := copy(buffer, r.current.payload[r.offset:])
	if r.offset += n; r.offset == len(r.current.payload) {
		r.flow.finish(r.current)
		r.current, r.offset = frame{}, 0
	}
	return n, nil
}

// Copy is io.Copy in pieces that each fill one frame. A source that gives much is widened.
func Copy(to io.Writer, from io.Reader) (int64, error) {
	chunk := chunks.Get().(*[ChunkBytes]byte)
	defer chunks.Put(chunk)
	// The wrappers hide ReadFrom and WriteTo, which would choose a buffer of their own.
	to = struct{ io.Writer }{to}
	first, err := io.CopyBuffer(to, io.LimitReader(from, widenAfterBytes), chunk[:])
	if err != nil || first < widenAfterBytes {
		return first, err
	}
	Widen(from)
	rest, err := io.CopyBuffer(to, struct{ io.Reader }{from}, chunk[:])
	return first + rest, err
}
