package workspace

import (
	"context"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Ports lists what listens now in a distro that is running already.
func (c *Core) Ports(ctx context.Context, scope protocol.Scope) (_ protocol.PortsResult, err error) {
	defer plainFailures.rename(&err)
	name, err := c.requireRunning(ctx, scope)
	if err != nil {
		return protocol.PortsResult{}, err
	}
	s, err := c.enter(ctx, protocol.Scope{Distro: name}, "")
	if err != nil {
		return protocol.PortsResult{}, err
	}
	ports, err := wire.Ports.Call(ctx, s.agent, wire.Target{}, wire.None{}, wire.Streams{})
	return protocol.PortsResult{Distro: s.distro.Name, Ports: ports}, err
}
