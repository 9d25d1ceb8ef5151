package workspace

import (
	"context"

	"github.com/gangway-wsl/gangway/impl/distro"
	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Distros lists the distros, and starts none.
func (c *Core) Distros(ctx context.Context, params protocol.DistrosListParams) (_ protocol.DistrosListResult, err error) {
	defer plainFailures.rename(&err)
	if params.Refresh {
		c.catalog.Forget()
	}
	distros, err := c.catalog.List(ctx)
	if protocol.CodeOf(err) == protocol.WSLUnavailable {
		return protocol.DistrosListResult{Hint: err.Error()}, nil
	}
	result := protocol.DistrosListResult{Supported: true, Distros: distros}
	if len(distros) == 0 {
		result.Hint = distro.InstallHint
	}
	return result, err
}

// Identity says who and where calls are in a distro that is running already.
func (c *Core) Identity(ctx context.Context, scope protocol.Scope) (_ protocol.Identity, err error) {
	defer plainFailures.rename(&err)
	if scope.Distro, err = c.requireRunning(ctx, scope); err != nil {
		return protocol.Identity{}, err
	}
	return c.Warm(ctx, scope)
}

// Warm starts a distro and its agent.
func (c *Core) Warm(ctx context.Context, scope protocol.Scope) (_ protocol.Identity, err error) {
	defer plainFailures.rename(&err)
	s, err := c.enter(ctx, scope, "")
	return s.identity, err
}

// requireRunning names the scope's distro, and fails if a launch would start it. It trusts no cached
// listing, since a distro stops by itself when idle.
func (c *Core) requireRunning(ctx context.Context, scope protocol.Scope) (string, error) {
	name, _, err := c.chooseDistro(ctx, scope, paths.Ref{})
	if err != nil || c.residents.Of(name, "").Live() {
		return name, err
	}
	c.catalog.Forget()
	found, err := c.catalog.Find(ctx, name)
	if err == nil && found.State != protocol.Running {
		err = protocol.Errorf(protocol.DistroStopped, "%s is %s, and looking at a distro never starts it; start it first", found.Name, found.State)
	}
	return name, err
}
