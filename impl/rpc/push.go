package rpc

import (
	"slices"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// caller is the way back to whoever made one call.
type caller struct {
	id     int64
	sender *sender
}

func notify[P any](to caller, notification protocol.Notification[P], params P) error {
	return to.sender.send(outgoing{Method: notification.Name, Params: params})
}

// textPusher turns a stream of bytes into pieces of text, without splitting a character.
type textPusher struct {
	push    func(text string) error
	pending []byte
}

func (p *textPusher) Write(data []byte) (int, error) {
	whole := data
	if len(p.pending) > 0 {
		whole = slices.Concat(p.pending, data)
	}
	end := wire.WholeRunes(whole)
	p.pending = append(p.pending[:0], whole[end:]...)
	if end == 0 {
		return len(data), nil
	}
	return len(data), p.push(string(whole[:end]))
}

// flush pushes the start of a character that was never finished.
func (p *textPusher) flush() error {
	if len(p.pending) == 0 {
		return nil
	}
	return p.push(string(p.pending))
}
