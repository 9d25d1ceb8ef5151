package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Place is a scope and a path as the distro's user means them, in absolute Linux paths. So they
// mean the same to root, whose ~ is another folder.
type Place struct {
	protocol.Identity
	Scope protocol.Scope
	Path  string
}

// Locate works out a path, or the workspace if that is empty, for a session. A distro other than
// the session's own may be named by someone who must not widen the workspace, such as a model: the
// folder of the same name there is another one, so that call has no workspace. Only a folder on a
// drive is the same in every distro.
func (c *Core) Locate(ctx context.Context, session protocol.Scope, distro, path string) (_ Place, err error) {
	defer plainFailures.rename(&err)
	scope := session
	if distro != "" {
		own, folder, err := c.chooseDistro(ctx, session, paths.Ref{})
		if err != nil && protocol.CodeOf(err) != protocol.DistroNotFound && protocol.CodeOf(err) != protocol.DistroUnsupported {
			return Place{}, err
		}
		if scope.Distro = distro; !strings.EqualFold(own, distro) && folder.Anchor != paths.Drive {
			scope.Workspace = ""
		}
	}
	s, err := c.enter(ctx, scope, path)
	scope = protocol.Scope{Workspace: s.target.Workspace, Distro: s.distro.Name, Mode: s.target.Mode}
	return Place{Identity: s.identity, Scope: scope, Path: s.target.Path}, err
}

// ModeOf gives the mode of a call that names this one, or none.
func (c *Core) ModeOf(named protocol.Mode) (protocol.Mode, error) {
	mode := cmp.Or(named, c.config.Mode)
	if !slices.Contains(protocol.Modes, mode) {
		return "", protocol.Errorf(protocol.InvalidParams, "the mode %q is not one of %v", mode, protocol.Modes)
	}
	return mode, nil
}
