// Package mcp serves the tools to any Model Context Protocol client.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/impl/tools"
	"github.com/gangway-wsl/gangway/spec/jsonrpc"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Toolbox performs the tools.
type Toolbox interface {
	Call(ctx context.Context, from protocol.ToolCall, arguments jsontext.Value, approver permit.Approver) (protocol.ToolResult, error)
}

type server struct {
	box       Toolbox
	link      *link
	roots     roots
	questions questions
}

// Serve answers one client until in or ctx ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, box Toolbox, place Place, version string) error {
	listed, err := tools.List()
	if err != nil {
		return err
	}
	s := &server{box: box, link: newLink(in, out), roots: roots{Place: place}}
	where := fmt.Sprintf("The workspace is %s, and the sandbox mode is %s.", place.Workspace, place.Mode)
	if place.OfRoot != nil {
		where = "The workspace is the project that is open; wslx-list with no path shows it."
	}
	endpoint := sdk.NewServer(&sdk.Implementation{Name: "gangway", Version: version}, &sdk.ServerOptions{
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		Instructions: "These tools work inside a WSL distro, as Linux. " + where +
			` Use them for its files and commands, and not Windows tools or \\wsl.localhost paths.`,
		RootsListChangedHandler: func(context.Context, *sdk.RootsListChangedRequest) { s.roots.forget() }, //nolint:staticcheck // see roots.scopes
	})
	for _, tool := range listed {
		endpoint.AddTool(&sdk.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: tool.InputSchema,
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: tool.ReadOnly},
		}, func(call context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			jsonrpc.GrowStack()
			// The SDK waits for running calls before it stops.
			call, cancel := context.WithCancel(call)
			defer cancel()
			defer context.AfterFunc(ctx, cancel)()
			return s.serve(call, request), nil
		})
	}
	err = endpoint.Run(ctx, s.link)
	if errors.Is(err, context.Canceled) || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (s *server) serve(ctx context.Context, request *sdk.CallToolRequest) *sdk.CallToolResult {
	scopes, question := s.roots.scopes(ctx, request)
	if question != nil {
		return question
	}
	call := s.link.callOf(request)
	if call == nil {
		refusal := &sdk.CallToolResult{}
		refusal.SetError(errors.New("this request's id belongs to another one that is still running; give each its own"))
		return refusal
	}
	call.client.Workspaces, request.Params.Arguments = scopes, []byte(call.arguments)
	defer reportProgress(ctx, request, &call.client)()
	done, question := s.questions.serve(tools.WithClient(ctx, &call.client), request, func(ctx context.Context, approver permit.Approver) outcome {
		from := protocol.ToolCall{Scope: scopes[0], Name: request.Params.Name}
		return outcomeOf(s.box.Call(ctx, from, call.arguments, approver))
	})
	if question != nil {
		return question
	}
	call.content = done.content
	return &sdk.CallToolResult{IsError: done.failed}
}
