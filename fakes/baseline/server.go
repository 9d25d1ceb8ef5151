package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// methods holds a function for each method's name.
type methods map[string]func(ctx context.Context, params jsontext.Value) (any, error)

func handle[P, R any](m methods, method protocol.Method[P, R], serve func(context.Context, P) (R, error)) {
	m[method.Name] = func(ctx context.Context, raw jsontext.Value) (any, error) {
		var params P
		if len(raw) > 0 {
			if err := json.Unmarshal(raw, &params, json.RejectUnknownMembers(true)); err != nil {
				return nil, protocol.Errorf(codeFor(err), "%s: %v", method.Name, err)
			}
		}
		return serve(ctx, params)
	}
}

// codeFor tells a wrong setting from any other wrong parameter.
func codeFor(unreadable error) protocol.Code {
	if wrong, ok := errors.AsType[*json.SemanticError](unreadable); ok && wrong.JSONPointer.Parent() == "/config" {
		return protocol.InvalidConfig
	}
	return protocol.InvalidParams
}

type request struct {
	ID     *int64         `json:"id"`
	Method string         `json:"method"`
	Params jsontext.Value `json:"params"`
}

type response struct {
	JSONRPC string                `json:"jsonrpc"`
	ID      *int64                `json:"id"`
	Result  any                   `json:"result,omitzero"`
	Error   *protocol.ErrorObject `json:"error,omitzero"`
}

type server struct {
	methods     methods
	initialized bool
	calls       sync.WaitGroup
	// cancels holds a context.CancelFunc for the ID of each running call.
	cancels sync.Map

	writing sync.Mutex
	out     io.Writer
}

// serve answers requests until its input ends, and then ends the calls that still run.
func serve(in io.Reader, out io.Writer, m methods) error {
	s := &server{methods: m, out: out}
	ctx, cancel := context.WithCancel(context.Background())
	defer s.calls.Wait()
	defer cancel()
	reader := bufio.NewReader(in)
	for {
		line, err := reader.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			s.dispatch(ctx, line)
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (s *server) dispatch(ctx context.Context, line []byte) {
	var r request
	switch {
	case len(line) > protocol.MaxMessageBytes+1:
		s.answer(nil, nil, protocol.Errorf(protocol.TooLarge, "a line may have at most %d bytes", protocol.MaxMessageBytes))
	case json.Unmarshal(line, &r) != nil || r.Method == "":
		s.answer(r.ID, nil, protocol.Errorf(protocol.InvalidMessage, "the line is no JSON-RPC request"))
	case r.ID == nil:
		s.notice(r)
	case s.methods[r.Method] == nil:
		s.answer(r.ID, nil, protocol.Errorf(protocol.UnknownMethod, "%s is not served", r.Method))
	case r.Method == protocol.Initialize.Name:
		s.calls.Wait()
		result, err := s.methods[r.Method](ctx, r.Params)
		s.initialized = s.initialized || err == nil
		s.answer(r.ID, result, err)
	case !s.initialized:
		s.answer(r.ID, nil, protocol.Errorf(protocol.NotInitialized, "call initialize first"))
	default:
		s.start(ctx, r)
	}
}

// start runs a call beside the others.
func (s *server) start(ctx context.Context, r request) {
	ctx, cancel := context.WithCancel(context.WithValue(ctx, caller{}, caller{s, *r.ID}))
	s.cancels.Store(*r.ID, cancel)
	s.calls.Go(func() {
		defer cancel()
		result, err := s.methods[r.Method](ctx, r.Params)
		s.cancels.Delete(*r.ID)
		s.answer(r.ID, result, err)
	})
}

// notice acts on a notification, which never gets an answer.
func (s *server) notice(r request) {
	var params protocol.CancelParams
	if r.Method == protocol.Cancel.Name && json.Unmarshal(r.Params, &params) == nil {
		if cancel, running := s.cancels.Load(params.ID); running {
			cancel.(context.CancelFunc)()
		}
	}
}

func (s *server) answer(id *int64, result any, err error) {
	message := response{JSONRPC: "2.0", ID: id, Result: result}
	if err != nil {
		message.Result, message.Error = nil, protocol.ObjectOf(err)
	}
	s.send(message)
}

// caller is whom a running call answers. It is in the call's context, under its own zero value.
type caller struct {
	server *server
	id     int64
}

func callerOf(ctx context.Context) caller { return ctx.Value(caller{}).(caller) }

func notify[P any](to caller, kind protocol.Notification[P], params P) {
	to.server.send(map[string]any{"jsonrpc": "2.0", "method": kind.Name, "params": params})
}

func (s *server) send(message any) {
	// Bytes that are no UTF-8 become U+FFFD.
	line, err := json.Marshal(message, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		s.writing.Lock()
		defer s.writing.Unlock()
		_, err = s.out.Write(append(line, '\n'))
	}
	if err != nil {
		log.Print(err)
	}
}
