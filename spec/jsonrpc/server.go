package jsonrpc

import (
	"bytes"
	"context"
	"io"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// maxUnanswered bounds the memory that a caller can take up by sending faster than it reads.
const maxUnanswered = 10_000

// Handler performs one method. Its context ends when the call is cancelled, or the input ends.
type Handler func(ctx context.Context, from Caller, params jsontext.Value) (any, error)

// Initializer performs initialize, and gives the methods that are served from then on.
type Initializer func(ctx context.Context, params jsontext.Value) (protocol.InitializeResult, map[string]Handler, error)

type server struct {
	Writer
	initialize Initializer
	methods    map[string]Handler // set by initialize, before any call runs
	questions  questions

	running    sync.WaitGroup
	unanswered atomic.Int32
	callsMu    sync.Mutex
	calls      map[int64]context.CancelFunc
}

// Serve answers calls until in ends. It then cancels those that still run, and waits for them.
func Serve(ctx context.Context, in io.Reader, out io.Writer, initialize Initializer) error {
	s := &server{Writer: Writer{To: out}, initialize: initialize, calls: map[int64]context.CancelFunc{}}
	defer s.running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return EachLine(in, func(line []byte) { s.accept(ctx, line) }, func() { s.Answer(nil, nil, ErrTooLong) })
}

func (s *server) accept(ctx context.Context, line []byte) {
	var message Message[jsontext.Value]
	// A lone surrogate, which JavaScript can send, is for the method to refuse, under its call's id.
	err := json.Unmarshal(bytes.TrimPrefix(line, []byte("\uFEFF")), &message, jsontext.AllowInvalidUTF8(true))
	id, idErr := strconv.ParseInt(string(message.ID), 10, 64)
	answerTo := message.ID
	if idErr != nil {
		answerTo = nil
	}
	switch {
	case err != nil:
		s.Answer(answerTo, nil, protocol.Errorf(protocol.InvalidMessage, "the line is not one JSON-RPC object: %v", err))
	case message.JSONRPC == "2.0" && message.Method == "" && idErr == nil && message.Error != nil:
		s.questions.deliver(id, nil)
	case message.JSONRPC == "2.0" && message.Method == "" && idErr == nil && message.Result != nil:
		s.questions.deliver(id, message.Result)
	case message.JSONRPC != "2.0" || message.Method == "" || message.ID != nil && idErr != nil:
		s.Answer(answerTo, nil, protocol.Errorf(protocol.InvalidMessage, `a request needs "jsonrpc": "2.0", a method and an integer id`))
	case message.ID == nil:
		s.notice(message)
	case message.Method == protocol.Initialize.Name:
		result, err := s.open(ctx, message.Params)
		s.Answer(answerTo, result, err)
	default:
		if err := s.start(ctx, id, message); err != nil {
			s.Answer(answerTo, nil, err)
		}
	}
}

func (s *server) open(ctx context.Context, params jsontext.Value) (protocol.InitializeResult, error) {
	if s.methods != nil {
		return protocol.InitializeResult{}, protocol.Errorf(protocol.InvalidMessage,
			"initialize has been called already; start the bridge again for other settings")
	}
	result, methods, err := s.initialize(ctx, params)
	if err == nil {
		s.methods = methods
	}
	return result, err
}

// notice acts on a notification. There is no way to answer a wrong one.
func (s *server) notice(message Message[jsontext.Value]) {
	var params protocol.CancelParams
	if message.Method != protocol.Cancel.Name || json.Unmarshal(message.Params, &params, json.RejectUnknownMembers(true)) != nil {
		return
	}
	s.callsMu.Lock()
	defer s.callsMu.Unlock()
	if cancel, running := s.calls[params.ID]; running {
		cancel()
	}
}

func (s *server) start(ctx context.Context, id int64, message Message[jsontext.Value]) error {
	if s.methods == nil {
		return protocol.Errorf(protocol.NotInitialized, "call initialize before %s", message.Method)
	}
	serve, known := s.methods[message.Method]
	if !known {
		return protocol.Errorf(protocol.UnknownMethod, "there is no method %q; initialize lists those there are", message.Method)
	}
	s.callsMu.Lock()
	defer s.callsMu.Unlock()
	if _, taken := s.calls[id]; taken {
		return protocol.Errorf(protocol.InvalidMessage, "the id %d belongs to a call that is still running", id)
	}
	if s.unanswered.Load() >= maxUnanswered {
		return protocol.Errorf(protocol.TooLarge, "%d calls are unanswered, which is the limit; read their answers, then send this one again", maxUnanswered)
	}
	s.unanswered.Add(1)
	ctx, cancel := context.WithCancel(ctx)
	s.calls[id] = cancel
	s.running.Go(func() {
		defer cancel()
		GrowStack()
		result, err := serve(ctx, Caller{id, s}, message.Params)
		s.callsMu.Lock()
		delete(s.calls, id)
		s.callsMu.Unlock()
		s.Answer(message.ID, result, err)
		s.unanswered.Add(-1)
	})
	return nil
}
