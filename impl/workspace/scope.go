package workspace

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/distro"
	"github.com/gangway-wsl/gangway/impl/launcher"
	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// site is a scope and a path, worked out: which agent to call, and on what.
type site struct {
	identity protocol.Identity
	distro   paths.Distro
	agent    wire.Handler
	target   wire.Target
}

// enter works out where a call acts, starting the distro's agent if need be. An empty path means
// the workspace itself, or the home where there is none.
func (c *Core) enter(ctx context.Context, scope protocol.Scope, path string) (site, error) {
	mode, err := c.ModeOf(scope.Mode)
	if err != nil {
		return site{}, err
	}
	file, err := c.host.Parse(path)
	if err != nil {
		return site{}, err
	}
	name, folder, err := c.chooseDistro(ctx, scope, file)
	if err != nil {
		return site{}, err
	}
	agent := c.residents.Of(name, c.user)
	identity, err := agent.Identity(ctx)
	if err != nil {
		return site{}, err
	}
	s := site{identity: identity, agent: agent.Handle, target: wire.Target{Mode: mode}}
	s.distro = paths.Distro{Name: identity.Distro, Home: identity.Home, MountRoot: identity.MountRoot}
	if scope.Workspace != "" {
		folder.Distro = identity.Distro // a distro that is named overrides the workspace's
		if s.target.Workspace, err = s.distro.Linux(folder, ""); err != nil {
			return site{}, err
		}
	}
	s.target.Path, err = s.distro.Linux(file, cmp.Or(s.target.Workspace, identity.Home))
	if file.Anchor == paths.Drive {
		s.target.Path = paths.Respell(s.target.Path, s.target.Workspace)
	}
	return s, err
}

// enterFile is enter for a call that must name a file.
func (c *Core) enterFile(ctx context.Context, params protocol.PathParams) (site, error) {
	if strings.TrimSpace(params.Path) == "" {
		return site{}, protocol.Errorf(protocol.FSNotFound, "the path is blank; name a file")
	}
	return c.enter(ctx, params.Scope, params.Path)
}

// chooseDistro names the distro of a call. Only WSL's default needs a listing, so that a call which
// says where it belongs costs one launch.
func (c *Core) chooseDistro(ctx context.Context, scope protocol.Scope, file paths.Ref) (name string, folder paths.Ref, err error) {
	implied := file.Distro
	if scope.Workspace != "" {
		if folder, err = c.host.Parse(scope.Workspace); err != nil {
			return "", folder, err
		}
		if folder.Anchor == paths.Relative {
			return "", folder, protocol.Errorf(protocol.InvalidParams,
				"the workspace %q is relative; give an absolute Linux path, or one that starts with ~/, a drive or a share", scope.Workspace)
		}
		if implied = folder.Distro; folder.Anchor == paths.Drive && scope.Distro == "" {
			if implied, err = c.records.distroOf(folder); err != nil {
				return "", folder, err
			}
		}
	}
	var chosen protocol.Distro
	switch name = cmp.Or(scope.Distro, implied, os.Getenv("DSH_WSL_DISTRO")); {
	case launcher.IsDistroName(name):
		return name, folder, nil
	case name == "":
		chosen, err = c.catalog.Default(ctx)
	default:
		chosen, err = c.catalog.Find(ctx, name)
	}
	if err == nil && chosen.Version == 1 {
		err = distro.RefuseWSL1(chosen.Name)
	}
	return chosen.Name, folder, err
}

// failureCodes says how one family of calls names the failures that every call can have.
type failureCodes struct{ aborted, unreachable protocol.Code }

var (
	fileFailures   = failureCodes{protocol.FSAborted, protocol.FSIOError}
	searchFailures = failureCodes{protocol.SearchAborted, protocol.SearchFailed}
	plainFailures  = failureCodes{protocol.Aborted, protocol.AgentUnavailable}
)

// rename is deferred by a call, to put its error in its family's terms.
func (codes failureCodes) rename(err *error) {
	switch code := protocol.CodeOf(*err); {
	case code == protocol.Aborted || errors.Is(*err, context.Canceled):
		*err = protocol.Errorf(codes.aborted, "the call was cancelled, and changed nothing")
	case code == protocol.AgentUnavailable:
		*err = protocol.Errorf(codes.unreachable, "%v", *err)
	}
}
