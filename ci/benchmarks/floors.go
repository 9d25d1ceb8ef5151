package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gangway-wsl/gangway/agent/wire"
)

// bareWrite is a durable replacement made by this process, on the disk that the distro shares, and
// one trip over the link. As Gangway does, it leaves the old file to be freed afterwards.
func bareWrite(l *lab, content []byte) variant {
	trip, dir := echo(l), l.machine.Dir()
	staged, name := filepath.Join(dir, "staged"), filepath.Join(dir, smallFile)
	folder, err := os.Open(dir)
	l.must(err)
	var held *os.File
	l.cleanups = append(l.cleanups, folder.Close, func() error { return held.Close() })
	return func() {
		trip()
		file, err := os.Create(staged)
		l.must(err)
		_, err = file.Write(content)
		l.must(errors.Join(err, file.Sync(), syscall.Rename(staged, name), folder.Sync()))
		go held.Close()
		held = file
	}
}

// startHost starts gangway and has it do nothing.
func (l *lab) startHost() {
	l.pipe(exec.CommandContext(l.ctx, filepath.Join(l.bin, "gangway"), "--version"), nil, -1)
}

// startAgent starts the agent's program here, where with no verb it only says so.
func (l *lab) startAgent(times int) {
	for range times {
		cmd := exec.CommandContext(l.ctx, filepath.Join(l.bin, "gangway-agent-linux-"+runtime.GOARCH))
		if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
			l.must(err)
		}
	}
}

// relayed is a launch with cat on the host's side of it, where gangway would be.
func (l *lab) relayed(command string, stdin io.Reader, printed int) {
	l.startHost()
	first, second := l.launcher(command), exec.CommandContext(l.ctx, "cat")
	if stdin != nil {
		first, second = second, first
	}
	first.Stdin = stdin
	between, err := first.StdoutPipe()
	l.must(err)
	l.must(first.Start())
	l.pipe(second, between, printed)
	l.must(first.Wait())
}

// idleTool calls an MCP server in this process, whose one tool does nothing with its arguments.
func (l *lab) idleTool(with arguments) variant {
	server := mcp.NewServer(&mcp.Implementation{Name: "idle"}, nil)
	server.AddTool(&mcp.Tool{Name: "idle", InputSchema: arguments{"type": "object"}},
		func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{}, nil
		})
	near, far := mcp.NewInMemoryTransports()
	_, err := server.Connect(l.ctx, far, nil)
	l.must(err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "benchmarks"}, nil).Connect(l.ctx, near, nil)
	l.must(err)
	l.cleanups = append(l.cleanups, session.Close)
	return func() {
		_, err := session.CallTool(l.ctx, &mcp.CallToolParams{Name: "idle", Arguments: with})
		l.must(err)
	}
}

// throughJSON is what a JSON library alone does to text on its way: one encoding and one decoding.
func throughJSON(text string) error {
	encoded, err := json.Marshal(text)
	return errors.Join(err, json.Unmarshal(encoded, &text))
}

// streamedJSON encodes and decodes a command's output while more of it comes.
func (l *lab) streamedJSON(command string, size int) {
	cmd := l.launcher(command)
	output, err := cmd.StdoutPipe()
	l.must(err)
	l.must(cmd.Start())
	encoded := make(chan []byte, 16)
	go func() {
		defer close(encoded)
		piece := make([]byte, wire.ChunkBytes)
		for n, _ := io.ReadFull(output, piece); n > 0; n, _ = io.ReadFull(output, piece) {
			line, _ := json.Marshal(string(piece[:n])) // a failure shows in the size
			encoded <- line
		}
	}()
	received := 0
	for line := range encoded {
		var text string
		l.must(json.Unmarshal(line, &text))
		received += len(text)
	}
	l.must(cmd.Wait())
	expect(l, "the size of the output", received, size)
}
