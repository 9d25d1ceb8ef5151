package machine

import (
	"context"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/agentlink"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Ports lists what listens now in a distro that is running already.
func (v Service) Ports(ctx context.Context, scope protocol.Scope) (_ protocol.PortsResult, err error) {
	defer failure.OfOtherCalls.Rename(&err)
	s, err := site.EnterRunning(ctx, v.Sites, scope)
	if err != nil {
		return protocol.PortsResult{}, err
	}
	ports, err := ops.Ports.Call(agentlink.Looking(ctx), s.Agent, wire.Address{}, wire.None{}, wire.Streams{})
	return protocol.PortsResult{Distro: s.Distro, Ports: ports}, err
}
