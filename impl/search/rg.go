package search

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gangway-wsl/gangway/agent/clip"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	searchTimeout  = 30 * time.Second
	maxRawBytes    = 20_000_000
	statusNotFound = 127
)

// rgCall is a run of rg. With newest, rg lists files, of which that many are passed on as a clip.Newest does.
type rgCall struct {
	args, linuxPaths []string
	newest           int
}

// rgExit is how a run of rg ended.
type rgExit struct {
	status int
	stderr string
}

// Rg runs rg in the workspace with the caller's arguments, and gives its own answer.
func (v Service) Rg(ctx context.Context, params protocol.RgParams) (_ protocol.RgResult, err error) {
	defer failure.OfSearches.Rename(&err)
	s, err := v.Sites.Enter(ctx, params.Scope, "")
	if err != nil {
		return protocol.RgResult{}, err
	}
	linuxPaths := make([]string, len(params.Paths))
	for i, path := range params.Paths {
		ref, err := v.Settings.Host().Parse(path)
		if err == nil {
			linuxPaths[i], err = s.Paths().Linux(s.Paths().ReadIn(s.Path, ref), ".") // a relative path stays so, and so does rg's answer
		}
		if err != nil {
			return protocol.RgResult{}, err
		}
	}
	stdout := &boundedBuffer{}
	exit, err := v.runRg(ctx, s, rgCall{args: params.Args, linuxPaths: linuxPaths}, stdout)
	return protocol.RgResult{Distro: s.Distro, ExitCode: exit.status, Stdout: stdout.String(), Stderr: exit.stderr}, err
}

type boundedBuffer struct{ content bytes.Buffer }

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if b.content.Len()+len(data) > maxRawBytes {
		return 0, protocol.Errorf(protocol.SearchOverflow, "rg printed more than %d bytes; narrow the pattern or the path", maxRawBytes)
	}
	return b.content.Write(data)
}

func (b *boundedBuffer) Reset()         { b.content.Reset() }
func (b *boundedBuffer) String() string { return b.content.String() }

// runRg runs rg in the folder at s.Path. If stdout fails, rg is ended and that is the error.
func (v Service) runRg(ctx context.Context, s site.Site, call rgCall, stdout io.Writer) (exit rgExit, err error) {
	if slices.ContainsFunc(call.args, func(arg string) bool { return strings.ContainsRune(arg, 0) }) {
		return exit, protocol.Errorf(protocol.SearchInvalidPattern, `the search has a NUL character; write it as \x00`)
	}
	limited, cancel := context.WithTimeout(ctx, searchTimeout)
	defer cancel()
	stderr := &clip.Tail{Limit: 64 << 10}
	if command := v.hostRg(s, call.args, call.linuxPaths); command != nil {
		exit.status, err = call.onHost(limited, command, stdout, stderr)
	} else {
		var reply ops.RunReply
		reply, err = call.inDistro(limited, s, wire.Streams{Out: stdout, Err: stderr})
		exit.status = reply.ExitCode
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return exit, protocol.Errorf(protocol.SearchAborted, "the search took more than %v; narrow the pattern or the path", searchTimeout)
	}
	exit.stderr = stderr.String()
	if err == nil && exit.status == statusNotFound {
		var plan ops.Installation
		plan, err = ops.InstallPlan.Call(ctx, s.Agent, wire.Address{}, []string{"ripgrep"}, wire.Streams{})
		exit.stderr += "ripgrep is not installed in " + s.Distro + ". Install it: " + plan.Line + "\n"
	}
	return exit, err
}

func (call rgCall) inDistro(ctx context.Context, s site.Site, streams wire.Streams) (ops.RunReply, error) {
	request := ops.RunRequest{Command: `exec rg "$@"`, Args: withPaths(call.args, call.linuxPaths), Dir: s.Path}
	switch {
	case runsPrograms(call.args):
		return ops.Run.Call(ctx, s.Agent, s.Policy(), request, streams)
	case call.newest > 0:
		return ops.InspectNewest.Call(ctx, s.Agent, s.Policy(), ops.NewestRequest{Run: request, Limit: call.newest}, streams)
	}
	return ops.Inspect.Call(ctx, s.Agent, s.Policy(), request, streams)
}

// runsPrograms reports whether rg's arguments make it a command like any other, and no mere read.
func runsPrograms(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		flag, _, _ := strings.Cut(arg, "=")
		return flag == "--pre" || flag == "--hostname-bin"
	})
}

func withPaths(args, paths []string) []string {
	if len(paths) == 0 {
		return args
	}
	return slices.Concat(args, []string{"--"}, paths)
}
