package wire

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/fxamacker/cbor/v2"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

type server struct {
	link    *link
	handler Handler
	running sync.WaitGroup

	mu    sync.Mutex
	calls map[uint32]servedCall
}

type servedCall struct {
	flow   *flow
	cancel context.CancelFunc
}

// Serve answers calls until in ends. It then cancels those that still run, and waits for them.
func Serve(ctx context.Context, in io.Reader, out io.Writer, handler Handler) error {
	s := &server{link: newLink(in, out), handler: handler, calls: map[uint32]servedCall{}}
	defer s.running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for {
		next, err := s.link.receive(func() {})
		if err == nil {
			err = s.dispatch(ctx, next)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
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
	default:
		return call.flow.deliver(next)
	}
}

func (s *server) start(ctx context.Context, opening frame) error {
	var request requestMessage
	if err := Decode(opening.payload, &request); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	f := newFlow(s.link, opening.id)
	call := Call{Op: request.Op, Target: request.Target, Body: request.Body}
	call.Out, call.Err = &flowWriter{ctx, f, kindData}, &flowWriter{ctx, f, kindErrData}
	if request.HasInput {
		call.In = &flowReader{ctx: ctx, flow: f}
	}
	s.mu.Lock()
	s.calls[f.id] = servedCall{f, cancel}
	s.mu.Unlock()
	s.running.Go(func() {
		defer cancel()
		s.reply(f.id, replyOf(s.handler(ctx, call)))
	})
	return nil
}

func replyOf(body []byte, err error) replyMessage {
	switch {
	case errors.Is(err, context.Canceled):
		return replyMessage{Code: protocol.Aborted, Message: "the call was cancelled"}
	case err != nil:
		return replyMessage{Code: protocol.CodeOf(err), Message: err.Error()}
	case len(body) >= maxMessageBytes:
		return replyMessage{Code: protocol.TooLarge, Message: "the answer is larger than 256 MiB; ask for less at a time"}
	}
	return replyMessage{Body: body}
}

func (s *server) reply(id uint32, reply replyMessage) {
	message, _ := cbor.Marshal(reply)       // strings and bytes always encode
	_ = s.link.send(kindReply, id, message) // a broken link is the reader's to report
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.calls, id)
}
