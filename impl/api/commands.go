package api

import (
	"context"
	"errors"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/core"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

func (t *Table) offerCommands(c *core.Core) {
	t.Claim(protocol.ProfileCommands, "LIM-22", "LIM-28")
	servePushing(t, protocol.ShellRun, func(ctx context.Context, to Caller, params protocol.RunParams) (protocol.RunResult, error) {
		return pushOutputs(to, func(streams wire.Streams) (protocol.RunResult, error) {
			ran, err := c.Commands.Run(ctx, params, streams)
			return ran.RunResult, err
		})
	})
}

// pushOutputs gives a run the streams that lead to its caller.
func pushOutputs(to Caller, run func(wire.Streams) (protocol.RunResult, error)) (protocol.RunResult, error) {
	pusher := func(stream protocol.Stream) *textPusher {
		return &textPusher{push: func(text string) error {
			return notify(to, protocol.ShellOutput, protocol.OutputParams{ID: to.ID, Stream: stream, Text: text})
		}}
	}
	stdout, stderr := pusher(protocol.Stdout), pusher(protocol.Stderr)
	result, err := run(wire.Streams{Out: stdout, Err: stderr})
	return result, errors.Join(err, stdout.flush(), stderr.flush())
}
