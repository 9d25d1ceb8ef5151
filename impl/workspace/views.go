package workspace

import (
	"context"
	"strings"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Running names the distro that a file is in, and fails if working there would start it.
func (c *Core) Running(ctx context.Context, params protocol.PathParams) (_ string, err error) {
	defer plainFailures.rename(&err)
	file, err := c.host.Parse(params.Path)
	if err == nil {
		params.Distro, _, err = c.chooseDistro(ctx, params.Scope, file)
	}
	if err != nil {
		return "", err
	}
	identity, err := c.Identity(ctx, protocol.Scope{Distro: params.Distro})
	return identity.Distro, err
}

// Survey runs one of Gangway's own scripts, unconfined, and gives its output and whether it succeeded.
// No rc file runs, since a confined command may have written one.
func (c *Core) Survey(ctx context.Context, distro, script string, args ...string) (output string, succeeded bool, err error) {
	defer plainFailures.rename(&err)
	s, err := c.enter(ctx, protocol.Scope{Distro: distro, Mode: protocol.FullAccess}, "")
	if err != nil {
		return "", false, err
	}
	var printed strings.Builder
	request := wire.RunRequest{
		Command: script, Args: args, Dir: "/", Env: []string{"LC_ALL=C"}, Plain: true, Timeout: config.Duration(c.config.ExecTimeoutMs),
	}
	reply, err := wire.Inspect.Call(ctx, s.agent, s.policy(), request, wire.Streams{Out: &printed, Err: &wire.Tail{Limit: 1}})
	return printed.String(), reply.ExitCode == 0, err
}
