package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"sync"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// maxTaskBytes is LIM-20.
const maxTaskBytes = 1 << 20

// task is a wsl.exe of its own, on pipes, which is LIM-19.
type task struct {
	stdin io.Writer

	mu      sync.Mutex
	output  []byte
	dropped int
	state   string
}

// callTool has no way to ask the user, and reads no escalation field, which is LIM-25.
func (b *bridge) callTool(ctx context.Context, params protocol.ToolCallParams) (protocol.ToolResult, error) {
	text := func(name string) string {
		value, _ := params.Arguments[name].(string)
		return value
	}
	switch {
	case params.Name == "wslx-write":
		file := protocol.PathParams{Scope: params.Scope, Path: text("path")}
		written, err := b.write(ctx, protocol.WriteParams{PathParams: file, Text: new(text("content"))})
		return protocol.ToolResult{Distro: written.Distro, Text: "wrote " + written.Path + " in " + written.Distro}, err
	case params.Name != "wslx-bg":
		return protocol.ToolResult{}, protocol.Errorf(protocol.UnknownTool, "%s is not served", params.Name)
	case text("action") == "start":
		return b.startTask(ctx, params.Scope, text("command"))
	}
	t, known := b.tasks.Load(text("taskId"))
	switch {
	case !known:
		return protocol.ToolResult{}, protocol.Errorf(protocol.TaskNotFound, "there is no task %q", text("taskId"))
	case text("action") == "output":
		cursor, _ := params.Arguments["cursor"].(float64)
		return protocol.ToolResult{Text: t.(*task).since(int(cursor))}, nil
	case text("action") == "input":
		_, err := fmt.Fprintln(t.(*task).stdin, text("text"))
		return protocol.ToolResult{Text: "sent"}, err
	default:
		return protocol.ToolResult{}, protocol.Errorf(protocol.InvalidParams, "action must be start, output or input")
	}
}

func (b *bridge) startTask(ctx context.Context, scope protocol.Scope, command string) (protocol.ToolResult, error) {
	s, folder, err := b.locate(ctx, scope, ".")
	if err != nil {
		return protocol.ToolResult{}, err
	}
	t, name := &task{state: "running"}, rand.Text()
	cmd := wsl(context.WithoutCancel(ctx), "-d", s.Distro, "--cd", folder, "-e", "bash", "-lc", command)
	cmd.Stdout, cmd.Stderr = t, t
	if t.stdin, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return protocol.ToolResult{}, err
	}
	b.tasks.Store(name, t)
	go func() {
		_ = cmd.Wait() // The exit code says it all.
		t.mu.Lock()
		defer t.mu.Unlock()
		t.state = fmt.Sprint("exit ", cmd.ProcessState.ExitCode())
	}()
	return protocol.ToolResult{Distro: s.Distro, Text: "taskId=" + name + " in " + s.Distro}, nil
}

func (t *task) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.output = append(t.output, data...)
	excess := max(0, len(t.output)-maxTaskBytes)
	t.output, t.dropped = t.output[excess:], t.dropped+excess
	return len(data), nil
}

func (t *task) since(cursor int) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	head := fmt.Sprintf("%s, cursor=%d\n", t.state, t.dropped+len(t.output))
	if cursor < t.dropped {
		head += fmt.Sprintf("(%d bytes were dropped from the front)\n", t.dropped)
	}
	return head + string(t.output[min(max(0, cursor-t.dropped), len(t.output)):])
}
