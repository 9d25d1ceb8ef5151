// Package jsonrpc is the protocol's framing, and the rules that every server of it keeps: call
// order, IDs, cancellation and limits. The harness's client does not use it, since it judges those.
package jsonrpc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"runtime"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// ErrTooLong is the refusal of a message that passes the protocol's limit.
var ErrTooLong = protocol.Errorf(protocol.TooLarge,
	"the message is longer than %d bytes; send or ask for less at a time", protocol.MaxMessageBytes)

// EachLine visits the lines that are not blank, until in ends. A line that passes the limit is
// refused at once, since it may never end, and is then skipped without being held.
func EachLine(in io.Reader, visit func(line []byte), refuse func()) error {
	lines := bufio.NewReaderSize(in, 256<<10)
	for {
		line, err := readLine(lines, refuse)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case len(bytes.TrimSpace(line)) > 0:
			visit(line)
			// The next read blocks this thread, so a call that the line began would wait for another one to wake up.
			runtime.Gosched()
		}
	}
}

func readLine(in *bufio.Reader, refuse func()) ([]byte, error) {
	var pieces [][]byte
	size := 0
	for {
		piece, err := in.ReadSlice('\n')
		if size += len(piece); size <= protocol.MaxMessageBytes+1 {
			pieces = append(pieces, bytes.Clone(piece))
		} else if pieces != nil {
			pieces = nil
			refuse()
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil && size == 0:
			return nil, err
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			return bytes.Join(pieces, nil), nil
		}
	}
}

// Message is a request, a notification or an answer. V is the type of its parameters and its result:
// any for one that is sent, and jsontext.Value for one that is yet to be decoded.
type Message[V any] struct {
	JSONRPC string         `json:"jsonrpc"`
	ID      jsontext.Value `json:"id,omitzero"`
	Method  string         `json:"method,omitzero"`
	Params  V              `json:"params,omitzero"`
	Result  V              `json:"result,omitzero"`
	Error   V              `json:"error,omitzero"`
}

// Writer writes whole lines for any number of goroutines.
type Writer struct {
	To io.Writer
	mu sync.Mutex
}

// maxPooledBytes lets the memory of a large message go back.
const maxPooledBytes = 4 << 20

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Send writes a message. Bytes that are not UTF-8, in output or in a Linux name, become U+FFFD.
func (w *Writer) Send(message Message[any]) error {
	message.JSONRPC = "2.0"
	line := buffers.Get().(*bytes.Buffer)
	defer func() {
		if line.Cap() <= maxPooledBytes {
			buffers.Put(line)
		}
	}()
	line.Reset()
	// A buffer that grows as it fills would take a large file's size several times over.
	if large, ok := message.Result.(interface{ SizeHint() int }); ok {
		line.Grow(large.SizeHint() * 5 / 4) // the library doubles one that has less than a quarter to spare
	}
	if err := json.MarshalWrite(line, message, jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	if line.Len() > protocol.MaxMessageBytes {
		return ErrTooLong
	}
	line.WriteByte('\n')
	return w.Pass(line.Bytes())
}

// Pass writes a line as it is.
func (w *Writer) Pass(line []byte) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, err := w.To.Write(line)
	return err
}

// Answer sends a call's result, or else its error. With no id, it is about a line that was no call.
func (w *Writer) Answer(id jsontext.Value, result any, err error) {
	if id == nil {
		id = jsontext.Value("null")
	}
	if err == nil {
		err = w.Send(Message[any]{ID: id, Result: result})
	}
	if err != nil {
		_ = w.Send(Message[any]{ID: id, Error: protocol.ObjectOf(err)}) // if the caller has gone, the input is about to end
	}
}
