package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/creack/pty"
	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"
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

// idleTool calls an MCP server in this process, whose one tool does nothing but give the answer.
func (l *lab) idleTool(with arguments, answer string) variant {
	server := mcp.NewServer(&mcp.Implementation{Name: "idle"}, nil)
	server.AddTool(&mcp.Tool{Name: "idle", InputSchema: arguments{"type": "object"}},
		func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: answer}}}, nil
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

// throughTerminal has cat print text on a terminal of this process's own, which takes it a line at a time.
func (l *lab) throughTerminal(size int) variant {
	name := filepath.Join(l.machine.Dir(), outputFile)
	l.must(os.WriteFile(name, []byte(text(size)), 0o600))
	return func() {
		cmd := exec.CommandContext(l.ctx, "cat", name)
		terminal, err := pty.Start(cmd)
		l.must(err)
		shown, _ := io.Copy(io.Discard, terminal) // a terminal ends with an error
		l.must(errors.Join(cmd.Wait(), terminal.Close()))
		expect(l, "whether all the text was shown", shown >= int64(size), true)
	}
}

// throughJSON is what a JSON library alone does to text on its way: one encoding and one decoding.
func throughJSON(text string) error {
	encoded, err := json.Marshal(text)
	return errors.Join(err, json.Unmarshal(encoded, &text))
}

// besideJSON runs a transfer while text of that size is encoded and decoded in pieces, with none of
// the three waiting for another.
func (l *lab) besideJSON(transfer variant, size int) variant {
	const pieceBytes = 64 * kib
	piece := text(pieceBytes)
	encoded, err := json.Marshal(piece)
	l.must(err)
	eachPiece := func(work func() error) variant {
		return func() {
			for range size / pieceBytes {
				l.must(work())
			}
		}
	}
	var buffer bytes.Buffer
	parts := []variant{
		transfer,
		eachPiece(func() error { buffer.Reset(); return json.MarshalWrite(&buffer, piece) }),
		eachPiece(func() error { return json.Unmarshal(encoded, new(string)) }),
	}
	return func() { l.together(len(parts), func(i int) { parts[i]() }) }
}
