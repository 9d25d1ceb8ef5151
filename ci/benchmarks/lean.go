package main

import (
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// leanClient makes one call at a time, and decodes each message once, as a plugin does. The harness's
// client takes a message apart in steps to judge it, which for bulk text costs more than Gangway does.
type leanClient struct {
	*lab
	pid int
	in  io.Writer
	out *jsontext.Decoder
}

func (l *lab) lean() *leanClient {
	cmd := l.cli("serve")
	out, in := l.keep(cmd)
	client := &leanClient{l, cmd.Process.Pid, in, jsontext.NewDecoder(out)}
	callLean(client, protocol.Initialize, protocol.InitializeParams{ProtocolVersion: protocol.Version})
	return client
}

// callLean gives a call's result, and the size of the text that was pushed before it.
func callLean[P, R any](c *leanClient, method protocol.Method[P, R], params P) (result R, pushed int) {
	c.must(json.MarshalWrite(c.in, arguments{"jsonrpc": "2.0", "id": 1, "method": method.Name, "params": params}))
	_, err := io.WriteString(c.in, "\n")
	c.must(err)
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
