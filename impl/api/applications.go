package api

import (
	"context"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/core"
	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/impl/programs"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// offerApplications adds what only a host application, such as DSH, has a use for.
func (t *Table) offerApplications(c *core.Core) {
	Serve(t, protocol.WorkspacesReach, c.Workspaces.Reach)
	Serve(t, protocol.WorkspacesLook, func(ctx context.Context, params protocol.LookParams) (protocol.LookResult, error) {
		if params.Reach {
			if _, err := c.Workspaces.Reach(ctx, protocol.ReachParams{Scope: params.Scope}); err != nil {
				return protocol.LookResult{}, err
			}
		}
		return c.Files.Look(ctx, params)
	})
	Serve(t, protocol.WorkspacesList, c.Workspaces.Connected)
	Serve(t, protocol.WorkspacesForget, c.Workspaces.Forget)
	Serve(t, protocol.FSDelete, c.Files.Delete)
	Serve(t, protocol.FSMove, c.Files.Move)
	servePushing(t, protocol.PermissionsAsk, func(ctx context.Context, to Caller, params protocol.AskParams) (protocol.AskResult, error) {
		s, err := c.Sites.Locate(ctx, params.Scope, "", params.Path)
		if err == nil {
			err = permit.ForApplication(ctx, to.Approver, &s, params)
		}
		return protocol.AskResult{Grants: s.Scope().Grants}, err
	})
	service := programs.Service{Commands: c.Commands, Workspaces: c.Workspaces}
	servePushing(t, protocol.ProgramsRun, func(ctx context.Context, to Caller, params protocol.ProgramParams) (protocol.RunResult, error) {
		return pushOutputs(to, func(streams wire.Streams) (protocol.RunResult, error) { return service.Run(ctx, params, streams) })
	})
}
