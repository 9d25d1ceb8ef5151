package rpc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var errLineTooLong = protocol.Errorf(protocol.TooLarge,
	"the message is longer than %d bytes; send or ask for less at a time", protocol.MaxMessageBytes)

// readLine gives the next line. One that passes the limit is refused at once, since it may never
// end. It is then skipped without being held, and comes back empty.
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

// outgoing is any message that the server sends.
type outgoing struct {
	JSONRPC string                `json:"jsonrpc"`
	ID      jsontext.Value        `json:"id,omitzero"`
	Method  string                `json:"method,omitzero"`
	Params  any                   `json:"params,omitzero"`
	Result  any                   `json:"result,omitzero"`
	Error   *protocol.ErrorObject `json:"error,omitzero"`
}

// sender writes whole lines for any number of goroutines.
type sender struct {
	mu  sync.Mutex
	out io.Writer
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (s *sender) send(message outgoing) error {
	message.JSONRPC = "2.0"
	line := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(line)
	line.Reset()
	// Bytes that are not UTF-8, in output or in a Linux name, become U+FFFD.
	if err := json.MarshalWrite(line, message, jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	if line.Len() > protocol.MaxMessageBytes {
		return errLineTooLong
	}
	line.WriteByte('\n')
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := s.out.Write(line.Bytes())
	return err
}
