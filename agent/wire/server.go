package wire

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// reliefAfter is about how long a call may keep the link's reader from its post.
const reliefAfter = 2 * time.Millisecond

type server struct {
	link    *link
	handler Handler
	running sync.WaitGroup
	ended   chan error

	// A brief call that comes alone is served by the goroutine that read it, since waking another
	// thread would cost more than the call. In case it is slow after all, relief sends a new reader.
	away      atomic.Pointer[flow] // the call that the reader is serving
	relief    *time.Timer
	reliefDue atomic.Bool

	mu    sync.Mutex
	calls map[uint32]servedCall
}

type servedCall struct {
	flow   *flow
	asker  *asker // nil if the caller takes no questions
	cancel context.CancelFunc
}

// Serve answers calls until in ends. It then cancels those that still run, and waits for them.
func Serve(ctx context.Context, in io.Reader, out io.Writer, handler Handler) error {
	s := &server{link: newLink(in, out), handler: handler, ended: make(chan error, 1), calls: map[uint32]servedCall{}}
	defer s.running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.relief = time.AfterFunc(reliefAfter, func() {
		s.reliefDue.Store(false)
		if s.away.Swap(nil) != nil {
			s.read(ctx)
		}
	})
	go s.read(ctx)
	if err := <-s.ended; !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

var errRelieved = errors.New("another goroutine has taken over the reading")

func (s *server) read(ctx context.Context) {
	var err error
	for err == nil {
		var next frame
		if next, err = s.link.receive(func() {}); err == nil {
			err = s.dispatch(ctx, next)
		}
	}
	if !errors.Is(err, errRelieved) {
		s.ended <- err
	}
}

func (s *server) dispatch(ctx context.Context, next frame) error {
	if next.kind == kindRequest {
		return s.start(ctx, next)
	}
	if next.kind == kindPing {
		return s.link.send(kindPong, next.id, nil)
	}
	s.mu.Lock()
	call, running := s.calls[next.id]
	s.mu.Unlock()
	switch {
	case !running:
		return nil
	case next.kind == kindCancel:
		call.cancel()
		return nil
	case next.kind == kindAnswer:
		call.asker.hear(next.payload)
		return nil
	default:
		return call.flow.deliver(next)
	}
}

func (s *server) start(ctx context.Context, opening frame) error {
	request, body, err := unpack[requestHead](opening.payload)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	f := newFlow(s.link, opening.id)
	call := Call{Op: request.Op, Address: request.Address, Body: body}
	call.Out, call.Err = &flowWriter{ctx, f, kindData}, &flowWriter{ctx, f, kindErrData}
	if request.HasInput {
		call.In = &flowReader{ctx: ctx, flow: f}
	}
	served := servedCall{flow: f, cancel: cancel}
	if request.CanAsk {
		served.asker = &asker{flow: f, ended: ctx.Done(), answers: make(chan protocol.Lifetime, 1)}
		call.Ask = served.asker.ask
	}
	s.mu.Lock()
	s.calls[f.id] = served
	alone := len(s.calls) == 1 && s.link.in.Buffered() == 0
	s.mu.Unlock()
	s.running.Add(1)
	serve := func() {
		defer s.running.Done()
		defer cancel()
		s.reply(f.id, replyOf(s.handler(ctx, call)))
	}
	if !alone || !call.Op.isBrief() || request.HasInput {
		go serve()
		return nil
	}
	s.away.Store(f)
	if !s.reliefDue.Swap(true) {
		s.relief.Reset(reliefAfter)
	}
	serve()
	if !s.away.CompareAndSwap(f, nil) {
		return errRelieved
	}
	return nil
}

func replyOf(body []byte, err error) []byte {
	switch {
	case errors.Is(err, context.Canceled):
		return pack(replyHead{Code: protocol.Aborted, Message: "the call was cancelled"}, nil)
	case err != nil:
		return pack(replyHead{Code: protocol.CodeOf(err), Message: err.Error(), Grant: protocol.GrantOf(err)}, nil)
	case len(body) >= maxMessageBytes:
		return pack(replyHead{Code: protocol.TooLarge, Message: "the answer is larger than 256 MiB; ask for less at a time"}, nil)
	}
	return pack(replyHead{}, body)
}

func (s *server) reply(id uint32, message []byte) {
	_ = s.link.send(kindReply, id, message) // a broken link is the reader's to report
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.calls, id)
}
