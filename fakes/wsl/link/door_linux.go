package link

import (
	"context"
	"errors"
	"fmt"
)

// Door is the connection on which a host, VM or distro takes calls. Each call gets a socket of its own.
// What is behind the door ends when the door closes, so nothing outlives a service that is killed.
type Door struct {
	*Conn
}

type answer struct {
	Error  string `json:",omitempty"`
	Result any    `json:",omitempty"`
}

// RemoteError is an error that came as an answer, rather than from a broken connection.
type RemoteError string

func (e RemoteError) Error() string {
	return string(e)
}

// NewDoor makes a door, and a descriptor for its inner side.
func NewDoor() (Door, int, error) {
	conn, inner, err := Pair()
	return Door{conn}, inner, err
}

// Begin starts a call. The caller reads its answers with Await, and closes it.
func (d Door) Begin(op Op, request any, fds ...int) (*Conn, error) {
	call, far, err := Pair()
	if err != nil {
		CloseAll(fds...)
		return nil, err
	}
	if err := errors.Join(d.Send(op, far), call.Send(request, fds...)); err != nil {
		call.Close()
		return nil, fmt.Errorf("%s: %w", op, err)
	}
	return call, nil
}

// Call makes a call that has one answer.
func (d Door) Call(ctx context.Context, op Op, request, result any, fds ...int) ([]int, error) {
	call, err := d.Begin(op, request, fds...)
	if err != nil {
		return nil, err
	}
	defer call.Close()
	defer context.AfterFunc(ctx, call.Close)()
	if fds, err = call.Await(result); err != nil {
		return nil, fmt.Errorf("%s: %w", op, errors.Join(ctx.Err(), err))
	}
	return fds, nil
}

// Serve hands each call's socket to a function, which must not block. It returns when the door closes.
func (d Door) Serve(take func(op Op, call int)) {
	for {
		var op Op
		fds, err := d.Receive(&op)
		if err != nil || len(fds) != 1 {
			return
		}
		take(op, fds[0])
	}
}

// Answer sends a call's result, or its error.
func (c *Conn) Answer(result any, err error, fds ...int) {
	reply := answer{Result: result}
	if err != nil {
		reply = answer{Error: err.Error()}
	}
	_ = c.Send(reply, fds...) // A caller that has gone needs no answer.
}

// Await reads an answer into result, which may be nil.
func (c *Conn) Await(result any) ([]int, error) {
	reply := answer{Result: result}
	fds, err := c.Receive(&reply)
	if err == nil && reply.Error != "" {
		CloseAll(fds...)
		return nil, RemoteError(reply.Error)
	}
	return fds, err
}
