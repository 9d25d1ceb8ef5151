package steps

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = define(
	step("an MCP client is connected", func(w *World) { w.connectMCP("") }, protocol.MCPCommand.Name),
	step("an MCP client of revision {word} is connected", (*World).connectMCP, protocol.MCPCommand.Name),
	step("the MCP client has only {text} open", func(w *World, uri string) { stateOf[mcpClient](w).open(uri) }),
	step("the MCP client has been sent progress", func(w *World) {
		if !stateOf[mcpClient](w).progressed.Load() {
			w.failf("the call had a progress token: expected a notification of progress, got none")
		}
	}),
	step("an MCP server answers the request that follows the line {text}", (*World).expectMCPSurvives, protocol.MCPCommand.Name),
	step("the MCP client disconnects", func(w *World) {
		client := stateOf[mcpClient](w)
		w.blame(client.session.Close())
		client.session = nil
	}),
)

// mcpClient is the official SDK's client. While it is connected, the tool steps go through it.
type mcpClient struct {
	client     *mcp.Client
	session    *mcp.ClientSession
	root       string
	progressed atomic.Bool
}

//nolint:staticcheck // roots are deprecated, and all that today's clients have
func (c *mcpClient) open(uri string) {
	c.client.RemoveRoots(c.root)
	c.client.AddRoots(&mcp.Root{URI: uri})
	c.root = uri
}

// Close ends the server. How that goes is judged only by the step that disconnects.
func (c *mcpClient) Close() error {
	if c.session != nil {
		_ = c.session.Close()
	}
	return nil
}

func (w *World) mcpServer() *exec.Cmd {
	server := aside(w, protocol.MCPCommand, w.scope())
	if len(server.Command) == 0 {
		w.failf("mcp.command gave no program")
	}
	words := w.machine.Command(server.Command)
	command := exec.CommandContext(w.ctx, words[0], words[1:]...)
	command.Env, command.Dir = slices.Concat(w.machine.Env(), w.bridge.variables), w.machine.Dir()
	return command
}

// expectMCPSurvives writes by hand, since the SDK's client sends nothing malformed.
func (w *World) expectMCPSurvives(line string) {
	const ping = `{"jsonrpc":"2.0","id":"still-there","method":"ping"}`
	server := w.mcpServer()
	in, err := server.StdinPipe()
	w.must(err)
	out, err := server.StdoutPipe()
	w.must(err)
	w.blame(server.Start())
	defer func() { _, _ = in.Close(), server.Wait() }()
	go func() { _, _ = io.WriteString(in, line+"\n"+ping+"\n") }() // a server that stops reading gives no answer
	answers := bufio.NewScanner(out)
	answers.Buffer(nil, protocol.MaxMessageBytes)
	for answers.Scan() {
		if strings.Contains(answers.Text(), `"still-there"`) {
			return
		}
	}
	w.failf("the ping after that line: expected an answer, got none")
}

func (w *World) connectMCP(revision string) {
	state, command := stateOf[mcpClient](w), w.mcpServer()
	options := &mcp.ClientOptions{
		ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { state.progressed.Store(true) },
	}
	if user := stateOf[askedUser](w); user.present() {
		options.ElicitationHandler = func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return fillForm(user.ask(request.Params.Message), request.Params)
		}
	}
	var err error
	state.client = mcp.NewClient(&mcp.Implementation{Name: "gangway-conform"}, options)
	state.session, err = state.client.Connect(w.ctx, &mcp.CommandTransport{Command: command}, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	w.blame(err)
}

// fillForm approves by ticking every box.
func fillForm(answer string, form *mcp.ElicitParams) (*mcp.ElicitResult, error) {
	if answer != approves {
		return &mcp.ElicitResult{Action: "decline"}, nil
	}
	schema, _ := form.RequestedSchema.(map[string]any)
	fields, _ := schema["properties"].(map[string]any)
	filled := &mcp.ElicitResult{Action: "accept", Content: map[string]any{}}
	for name := range fields {
		filled.Content[name] = true
	}
	return filled, nil
}

func (c *mcpClient) list(w *World) {
	var listed protocol.ToolsListResult
	for tool, err := range c.session.Tools(w.ctx, nil) {
		w.blame(err)
		schema, _ := tool.InputSchema.(map[string]any)
		listed.Tools = append(listed.Tools, protocol.Tool{Name: tool.Name, Description: tool.Description, InputSchema: schema})
	}
	w.note(outcome{method: "MCP's tools/list", result: listed})
}

func (c *mcpClient) use(w *World, name string, arguments map[string]any) {
	if w.calls.deferring {
		w.must(errors.New("a call over MCP cannot be left running"))
	}
	result, err := c.session.CallTool(w.ctx, &mcp.CallToolParams{Name: name, Arguments: arguments, Meta: mcp.Meta{"progressToken": rand.Text()}})
	w.blame(err)
	var text strings.Builder
	var image *protocol.Image
	for _, content := range result.Content {
		switch part := content.(type) {
		case *mcp.TextContent:
			text.WriteString(part.Text)
		case *mcp.ImageContent:
			image = &protocol.Image{MIMEType: part.MIMEType, Bytes: part.Data}
		}
	}
	answer := outcome{method: name + " over MCP", result: protocol.ToolResult{Text: text.String(), Image: image}}
	if result.IsError {
		code, message, _ := strings.Cut(text.String(), ": ")
		answer.err = &protocol.Error{Code: protocol.Code(code), Message: message}
	}
	w.note(answer)
}
