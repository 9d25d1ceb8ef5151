package mcp

import (
	"bytes"
	"context"
	"io"
	"regexp"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	rpc "github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gangway-wsl/gangway/impl/tools"
	"github.com/gangway-wsl/gangway/spec/jsonrpc"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// link is the SDK's connection to a client on stdio. The SDK's own ends at the first line that it
// cannot read; this one answers such a line with an error, and goes on.
type link struct {
	in       io.Reader
	out      jsonrpc.Writer
	incoming chan rpc.Message
	ended    error // why incoming was closed
	closed   chan struct{}
	closing  sync.Once

	mu      sync.Mutex
	calls   map[rpc.ID]*toolCall
	batches map[rpc.ID]*batch
}

// toolCall is a call that is yet to be answered. Its extra tells it from another request with the same ID.
type toolCall struct {
	extra     sdk.RequestExtra
	arguments jsontext.Value
	client    tools.Client
	content   []block
}

// batch is the answers to the requests of one line, which older revisions of MCP allow.
type batch struct {
	awaited int
	answers [][]byte
}

func newLink(in io.Reader, out io.Writer) *link {
	return &link{
		in: in, out: jsonrpc.Writer{To: out}, incoming: make(chan rpc.Message), closed: make(chan struct{}),
		calls: map[rpc.ID]*toolCall{}, batches: map[rpc.ID]*batch{},
	}
}

// Connect implements sdk.Transport.
func (l *link) Connect(context.Context) (sdk.Connection, error) {
	go func() {
		defer close(l.incoming)
		if l.ended = jsonrpc.EachLine(l.in, l.accept, func() { l.out.Answer(nil, nil, jsonrpc.ErrTooLong) }); l.ended == nil {
			l.ended = io.EOF
		}
	}()
	return l, nil
}

func (l *link) accept(line []byte) {
	line = bytes.TrimPrefix(line, []byte("\uFEFF"))
	parts, isBatch := []jsontext.Value{line}, jsontext.Value(line).Kind() == '['
	if isBatch && (json.Unmarshal(line, &parts, jsontext.AllowInvalidUTF8(true)) != nil || len(parts) == 0) {
		parts = []jsontext.Value{line}
	}
	var messages []rpc.Message
	for _, part := range parts {
		if message := l.decode(part); message != nil {
			messages = append(messages, message)
		}
	}
	l.note(messages, isBatch)
	for _, message := range messages {
		select {
		case l.incoming <- message:
		case <-l.closed:
		}
	}
}

// decode gives a message, or else answers with the reason.
func (l *link) decode(text jsontext.Value) rpc.Message {
	id, bare, arguments := takeApart(text)
	if bare != nil {
		if message, err := rpc.DecodeMessage(bare); err == nil {
			if request, is := message.(*rpc.Request); is && request.Method == callMethod {
				request.Extra = &toolCall{arguments: arguments}
			}
			return message
		}
	}
	l.out.Answer(id, nil, protocol.Errorf(protocol.InvalidMessage, "the line is not one JSON-RPC 2.0 message, or is nested too deeply"))
	return nil
}

var timeoutReason = regexp.MustCompile(`(?i)timed out|timeout|deadline`)

// note keeps track of the requests that the SDK is about to get.
func (l *link) note(messages []rpc.Message, isBatch bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	together := &batch{}
	for _, message := range messages {
		request, isRequest := message.(*rpc.Request)
		switch {
		case !isRequest:
			continue
		case request.Method == callMethod && request.IsCall() && l.calls[request.ID] == nil:
			call := request.Extra.(*toolCall)
			l.calls[request.ID], request.Extra = call, &call.extra
		case request.Method == "notifications/cancelled":
			var cancelled sdk.CancelledParams
			if json.Unmarshal(request.Params, &cancelled) != nil || !timeoutReason.MatchString(cancelled.Reason) {
				break
			}
			if id, err := rpc.MakeID(cancelled.RequestID); err == nil && l.calls[id] != nil {
				l.calls[id].client.TimedOut.Store(true)
			}
		}
		if isBatch && request.IsCall() && l.batches[request.ID] == nil {
			l.batches[request.ID] = together
			together.awaited++
		}
	}
}

func (l *link) callOf(request *sdk.CallToolRequest) *toolCall {
	l.mu.Lock()
	defer l.mu.Unlock()
	if call := l.calls[request.ID]; call != nil && &call.extra == request.Extra {
		return call
	}
	return nil
}

func (l *link) Read(ctx context.Context) (rpc.Message, error) {
	select {
	case message, open := <-l.incoming:
		if !open {
			return nil, l.ended
		}
		return message, nil
	case <-l.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *link) Write(_ context.Context, message rpc.Message) error {
	line, err := rpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	if answer, isAnswer := message.(*rpc.Response); isAnswer {
		if content := l.takeContent(answer.ID); content != nil && answer.Error == nil {
			if line, err = withContent(line, content); err != nil {
				return err
			}
		}
		if line = l.settle(answer.ID, line); line == nil {
			return nil
		}
	}
	return l.out.Pass(append(line, '\n'))
}

// takeContent ends the record of a call, and gives its content if it has any.
func (l *link) takeContent(id rpc.ID) []block {
	l.mu.Lock()
	defer l.mu.Unlock()
	call := l.calls[id]
	if call == nil {
		return nil
	}
	delete(l.calls, id)
	return call.content
}

// settle gives the line that carries an answer, or nil while others of its batch are awaited.
func (l *link) settle(id rpc.ID, answer []byte) []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	together := l.batches[id]
	if together == nil {
		return answer
	}
	delete(l.batches, id)
	if together.answers = append(together.answers, answer); len(together.answers) < together.awaited {
		return nil
	}
	return slices.Concat([]byte("["), bytes.Join(together.answers, []byte(",")), []byte("]"))
}

func (l *link) Close() error {
	l.closing.Do(func() { close(l.closed) })
	return nil
}

func (*link) SessionID() string { return "" }
