package main

import (
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/spec/jsonrpc"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// leanClient makes one call at a time, and decodes each message once, as a plugin does. The harness's
// client takes a message apart in steps to judge it, which for bulk text costs more than Gangway does.
type leanClient struct {
	*lab
	pid    int
	in     jsonrpc.Writer
	lastID int64
	out    *jsontext.Decoder
}

func (l *lab) leanClientOf(server *exec.Cmd) *leanClient {
	kept := l.keep(server)
	return &leanClient{lab: l, pid: server.Process.Pid, in: jsonrpc.Writer{To: kept}, out: jsontext.NewDecoder(kept)}
}

func (l *lab) lean() *leanClient {
	client := l.leanClientOf(l.cli("serve"))
	callLean(client, protocol.Initialize, protocol.InitializeParams{ProtocolVersion: protocol.Version})
	return client
}

// callLean gives a call's result, and the size of the text that was pushed before it.
func callLean[P, R any](c *leanClient, method protocol.Method[P, R], params P) (result R, pushed int) {
	c.lastID++
	c.must(c.in.Send(jsonrpc.Message[any]{ID: strconv.AppendInt(nil, c.lastID, 10), Method: method.Name, Params: params}))
	for {
		var message struct {
			Params protocol.ChunkParams  `json:"params"`
			Result *R                    `json:"result"`
			Error  *protocol.ErrorObject `json:"error"`
		}
		c.must(json.UnmarshalDecode(c.out, &message))
		if message.Error != nil {
			c.must(errors.New(message.Error.Message))
		}
		if message.Result != nil {
			return *message.Result, pushed
		}
		pushed += len(message.Params.Text)
	}
}

func (c *leanClient) streamOutput(command string, size int) {
	result, pushed := callLean(c, protocol.ShellRun, protocol.RunParams{Scope: scope, Command: command, Stream: true})
	expectSuccess(c.lab, result)
	expect(c.lab, "the size of the output", pushed, size)
}

func (c *leanClient) streamFile(name string, size int) {
	_, pushed := callLean(c, protocol.FSStreamText, at(name))
	expect(c.lab, "the size of the text", pushed, size)
}

// mcpClient is a leanClient of an MCP server, so that an SDK's time is counted against neither side.
type mcpClient struct{ *leanClient }

type toolAnswer struct {
	Content []struct {
		Text string `json:"text"`
	} `json:"content"`
	IsError bool `json:"isError"`
}

func (l *lab) mcpClient(server *exec.Cmd) *mcpClient {
	client := l.leanClientOf(server)
	callLean(client, protocol.Method[arguments, arguments]{Name: "initialize"},
		arguments{"protocolVersion": "2025-06-18", "capabilities": arguments{}, "clientInfo": arguments{"name": "benchmarks", "version": "1"}})
	l.must(client.in.Send(jsonrpc.Message[any]{Method: "notifications/initialized"}))
	return &mcpClient{client}
}

// use calls a tool, whose answer must contain says.
func (c *mcpClient) use(tool string, with arguments, says string) string {
	answer, _ := callLean(c.leanClient, protocol.Method[arguments, toolAnswer]{Name: "tools/call"}, arguments{"name": tool, "arguments": with})
	if answer.IsError || len(answer.Content) == 0 || !strings.Contains(answer.Content[0].Text, says) {
		c.must(fmt.Errorf("%s does not say %q: %.300v", tool, says, answer))
	}
	return answer.Content[0].Text
}
