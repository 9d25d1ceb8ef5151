package dsh

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// lineWriter sends JSON values, one a line, for any number of goroutines.
type lineWriter struct {
	mu  sync.Mutex
	out io.WriteCloser
}

// send drops a message whose reader has gone: that shows as the end of what comes from there.
func (w *lineWriter) send(message any) {
	line, _ := json.Marshal(message, jsontext.AllowInvalidUTF8(true), jsontext.EscapeForJS(true))
	w.mu.Lock()
	defer w.mu.Unlock()
	_, _ = w.out.Write(append(line, '\n'))
}

// channel is the harness's end of the conversation with the driver.
type channel struct {
	requests lineWriter
	lastID   atomic.Int64
	waiting  sync.Map // of chan answer, by ID
	alive    context.Context
}

// answer ends a request, unless it is a question for the user.
type answer struct {
	ID       int64          `json:"id"`
	Result   jsontext.Value `json:"result"`
	Error    string         `json:"error"`
	Question *string        `json:"question"`
	Millis   float64        `json:"ms"`
}

type object = map[string]any

func newChannel(requests io.WriteCloser, answers io.ReadCloser, whyEnded func() error) *channel {
	c := &channel{requests: lineWriter{out: requests}}
	var end context.CancelCauseFunc
	c.alive, end = context.WithCancelCause(context.Background())
	go func() {
		defer answers.Close()
		for decoder := jsontext.NewDecoder(answers); ; {
			var next answer
			if json.UnmarshalDecode(decoder, &next) != nil {
				end(whyEnded())
				return
			}
			if waiter, waits := c.waiting.Load(next.ID); waits {
				waiter.(chan answer) <- next
			}
		}
	}()
	return c
}

func (c *channel) hangUp() { _ = c.requests.out.Close() }

// Ask has the driver perform one of its operations, and gives the time that this took inside DSH.
func (c *channel) Ask(ctx context.Context, op string, params, result any) (time.Duration, error) {
	return c.ask(ctx, request{op: op, params: params}, result)
}

type request struct {
	op     string
	params any
	// cancelled asks the operation to end early. Its answer is still waited for.
	cancelled <-chan struct{}
	// approve puts a question to the user. Without it, there is nobody to ask.
	approve func(question string) protocol.Approval
}

func (c *channel) ask(ctx context.Context, r request, result any) (time.Duration, error) {
	id, answers := c.lastID.Add(1), make(chan answer, 2)
	c.waiting.Store(id, answers)
	defer c.waiting.Delete(id)
	c.requests.send(object{"id": id, "op": r.op, "params": r.params})
	for {
		select {
		case got := <-answers:
			switch {
			case got.Question != nil && r.approve == nil:
				c.requests.send(object{"id": id, "outcome": protocol.Unavailable})
			case got.Question != nil:
				go func() { c.requests.send(object{"id": id, "outcome": r.approve(*got.Question)}) }()
			case got.Result == nil:
				return 0, errors.New(got.Error)
			case result == nil:
				return 0, nil
			default:
				return time.Duration(got.Millis * float64(time.Millisecond)), json.Unmarshal(got.Result, result)
			}
		case <-r.cancelled:
			r.cancelled = nil
			c.requests.send(object{"id": id})
		case <-ctx.Done():
			c.requests.send(object{"id": id})
			return 0, ctx.Err()
		case <-c.alive.Done():
			return 0, context.Cause(c.alive)
		}
	}
}
