package workspace

import (
	"context"
	"strings"

	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// HostFolder gives the folder where a Windows program starts for a scope, which is never on a
// distro's share. It also says whether the workspace is Windows' own, and not one of WSL.
func (c *Core) HostFolder(scope protocol.Scope) (folder string, own bool, err error) {
	place, err := c.host.Parse(scope.Workspace)
	switch {
	case protocol.CodeOf(err) == protocol.FSOutsideDistro && strings.HasPrefix(scope.Workspace, `\\`): // a network share
		return scope.Workspace, true, nil
	case err != nil || place.Anchor != paths.Drive:
		return c.config.ProfileDir, false, err
	}
	remembered, err := c.records.distroOf(place)
	if err != nil {
		return "", false, err
	}
	folder, err = c.host.Folder(place)
	return folder, remembered == "" && scope.Distro == "", err
}

// DistroOf names a scope's distro, and starts nothing.
func (c *Core) DistroOf(ctx context.Context, scope protocol.Scope) (string, error) {
	name, _, err := c.chooseDistro(ctx, scope, paths.Ref{})
	if err != nil {
		return "", err
	}
	found, err := c.catalog.Find(ctx, name)
	return found.Name, err
}
