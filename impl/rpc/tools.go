package rpc

import (
	"context"
	"os"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/impl/tools"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// toolCallParams is protocol.ToolCallParams with the arguments left as text, for the tool to read.
type toolCallParams struct {
	protocol.ToolCall
	Arguments jsontext.Value `json:"arguments,omitzero"`
}

func (s *server) offerTools() {
	box := tools.New(s.core, s.settings)
	s.atEnd(box.Close)

	s.claim(protocol.ProfileTools, "LIM-20")
	serve(s, protocol.ToolsList, func(context.Context, protocol.ToolsListParams) (protocol.ToolsListResult, error) {
		listed, err := tools.List()
		return protocol.ToolsListResult{Tools: listed}, err
	})
	toolsCall := protocol.Method[toolCallParams, protocol.ToolResult](protocol.ToolsCall)
	servePushing(s, toolsCall, func(ctx context.Context, to caller, params toolCallParams) (protocol.ToolResult, error) {
		var asker permit.Approver
		if params.Approver {
			asker = approver{to, &s.requests}
		}
		return box.Call(ctx, params.ToolCall, params.Arguments, asker)
	})
	serve(s, protocol.MCPCommand, s.mcpCommand)

	s.claim(protocol.ProfilePermissions)
	serve(s, protocol.PermissionsDanger, func(ctx context.Context, params protocol.DangerParams) (protocol.DangerResult, error) {
		place, err := s.core.Locate(ctx, params.Scope, "", params.Workdir)
		if err != nil {
			return protocol.DangerResult{}, err
		}
		return protocol.DangerResult{Distro: place.Distro, Reason: permit.ToRun(place, params.Command).Danger}, nil
	})
	serve(s, protocol.PermissionsEscalation, func(_ context.Context, params protocol.EscalationParams) (protocol.EscalationResult, error) {
		mode, err := s.core.ModeOf(params.Mode)
		return permit.JudgeEscalation(mode, params.Offered, params.Arguments["sandbox_permissions"], params.Arguments["justification"]), err
	})
}

func (s *server) mcpCommand(_ context.Context, scope protocol.Scope) (result protocol.MCPCommandResult, err error) {
	if scope.Workspace == "" {
		return result, protocol.Errorf(protocol.InvalidParams, "an MCP server needs a workspace")
	}
	mode, err := s.core.ModeOf(scope.Mode)
	if err != nil {
		return result, err
	}
	program, err := os.Executable()
	result.Command = []string{program, "mcp", "--workspace=" + scope.Workspace, "--mode=" + string(mode)}
	if scope.Distro != "" {
		result.Command = append(result.Command, "--distro="+scope.Distro)
	}
	return result, err
}
