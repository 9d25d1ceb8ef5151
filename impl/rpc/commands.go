package rpc

import (
	"context"
	"errors"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

func (s *server) offerCommands() {
	s.claim(protocol.ProfileCommands, "LIM-22", "LIM-28")
	servePushing(s, protocol.ShellRun, func(ctx context.Context, to caller, params protocol.RunParams) (protocol.RunResult, error) {
		stdout, stderr := outputPusher(to, protocol.Stdout), outputPusher(to, protocol.Stderr)
		ran, err := s.core.Run(ctx, params, wire.Streams{Out: stdout, Err: stderr})
		return ran.RunResult, errors.Join(err, stdout.flush(), stderr.flush())
	})
}

func outputPusher(to caller, stream protocol.Stream) *textPusher {
	return &textPusher{push: func(text string) error {
		return notify(to, protocol.ShellOutput, protocol.OutputParams{ID: to.id, Stream: stream, Text: text})
	}}
}
