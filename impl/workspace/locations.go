package workspace

import (
	"context"
	"os"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Convert spells a path as each side does.
func (c *Core) Convert(ctx context.Context, params protocol.PathParams) (_ protocol.Location, err error) {
	defer plainFailures.rename(&err)
	s, err := c.enterFile(ctx, params)
	if err != nil {
		return protocol.Location{}, err
	}
	source := s.target.Path
	if s.target.Mode != protocol.FullAccess {
		if source, err = wire.Source.Call(ctx, s.agent, s.target, wire.None{}, wire.Streams{}); err != nil {
			return protocol.Location{}, err
		}
	}
	location, err := c.locate(s, source)
	location.Linux = s.target.Path
	return location, err
}

// Connect gives the path under which a folder is a workspace. One on a drive remembers its distro,
// which its path cannot say.
func (c *Core) Connect(ctx context.Context, params protocol.ConnectParams) (location protocol.Location, err error) {
	defer plainFailures.rename(&err)
	s, err := c.enterFile(ctx, protocol.PathParams{Scope: protocol.Scope{Distro: params.Distro, Mode: protocol.FullAccess}, Path: params.Path})
	if err != nil {
		return location, err
	}
	found, err := wire.Stat.Call(ctx, s.agent, s.target, wire.StatRequest{}, wire.Streams{})
	if err != nil {
		return location, err
	}
	if found.Type != protocol.Directory {
		return location, protocol.Errorf(protocol.WorkspaceMissing, "there is no folder %s in %s; create it first", s.target.Path, s.distro.Name)
	}
	realPath, err := wire.Resolve.Call(ctx, s.agent, s.target, wire.None{}, wire.Streams{})
	if err != nil {
		return location, err
	}
	// Windows cannot follow a Linux link, so the folder is registered where it really is.
	if place, onDrive := s.distro.OnDrive(realPath); onDrive {
		if err := c.records.remember(c.host, place, s.distro.Name); err != nil {
			return location, err
		}
	}
	return c.locate(s, realPath)
}

func (c *Core) locate(s site, linux string) (protocol.Location, error) {
	windows, err := s.distro.Windows(linux, c.shareRoot(s))
	return protocol.Location{Distro: s.distro.Name, Linux: linux, Windows: windows}, err
}

// shareRoot gives the first root under which Windows has the distro's share. Looking starts a
// stopped distro, which is why this takes a site: its distro is running.
func (c *Core) shareRoot(s site) string {
	roots := c.config.ShareRoots
	if known, ok := c.shareRoots.Load(s.distro.Name); ok {
		return known.(string)
	}
	for _, root := range roots {
		share, _ := s.distro.SharePath("/", root)
		if len(roots) == 1 || exists(share) {
			c.shareRoots.Store(s.distro.Name, root)
			return root
		}
	}
	return roots[0]
}

func exists(hostPath string) bool {
	_, err := os.Stat(hostPath)
	return err == nil
}
