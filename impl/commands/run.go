// Package commands runs commands in a distro, on pipes or on a terminal.
package commands

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Service runs them as the user whom Sites lets in.
type Service struct {
	Sites site.Entrance
}

const (
	// DefaultTimeoutMs is the time of a command that names none, unless its output is streamed.
	DefaultTimeoutMs = 60_000
	// MaxCommandBytes is the longest text of a command.
	MaxCommandBytes = 1 << 20

	defaultOutputBytes = 64_000
	maxOutputBytes     = 16 << 20
)

// Ran is a command's result, with the status that a shell would give for it.
type Ran struct {
	protocol.RunResult
	Status int
}

// Run runs a command in a fresh shell. With params.Stream its output goes to streams as it comes;
// otherwise its end is in the result. streams.In, if set, takes the place of params.Stdin, and is
// a terminal to the command if it is one here.
func (v Service) Run(ctx context.Context, params protocol.RunParams, streams wire.Streams) (Ran, error) {
	if !params.Stream {
		params.TimeoutMs = cmp.Or(params.TimeoutMs, DefaultTimeoutMs)
	}
	return v.run(ctx, params, streams, false)
}

// Follow runs a command whose output goes to streams as it comes, and also to a file that the result
// names if it is longer than params.MaxOutputBytes. It has no timeout unless params gives one.
func (v Service) Follow(ctx context.Context, params protocol.RunParams, streams wire.Streams) (Ran, error) {
	return v.run(ctx, params, streams, true)
}

func (v Service) run(ctx context.Context, params protocol.RunParams, streams wire.Streams, echo bool) (_ Ran, err error) {
	defer failure.OfOtherCalls.Rename(&err)
	if err := checkRun(params); err != nil {
		return Ran{}, err
	}
	s, err := v.Sites.Enter(ctx, params.Scope, params.Workdir)
	if err != nil {
		return Ran{}, err
	}
	request := ops.RunRequest{
		Command: params.Command, Dir: s.Path, Env: environment(s, unattended, params.Env), Timeout: config.Duration(params.TimeoutMs),
	}
	if !params.Stream {
		request.KeepBytes, request.Echo = cmp.Or(params.MaxOutputBytes, defaultOutputBytes), echo
	}
	if file, ok := streams.In.(interface{ Fd() uintptr }); ok {
		request.Typed = term.IsTerminal(int(file.Fd()))
	}
	request.Joined = params.Stream && oneDestination(streams.Out, streams.Err)
	if streams.In == nil && params.Stdin != "" {
		streams.In = strings.NewReader(params.Stdin)
	}
	reply, err := ops.Run.Call(ctx, s.Agent, s.Policy(), request, streams)
	return ranOf(s, reply), err
}

func ranOf(s site.Site, reply ops.RunReply) Ran {
	result := protocol.RunResult{
		Distro: s.Distro, ExitCode: &reply.ExitCode, TimedOut: reply.TimedOut, Aborted: reply.Aborted,
		Stdout: reply.Stdout, Stderr: reply.Stderr, Sandbox: &reply.Sandbox, Notes: reply.Notes,
	}
	if reply.Signal != "" {
		result.ExitCode, result.Signal = nil, &reply.Signal
	}
	return Ran{result, reply.ExitCode}
}

func checkRun(params protocol.RunParams) error {
	switch {
	case len(params.Command) > MaxCommandBytes:
		return protocol.Errorf(protocol.TooLarge, "the command is longer than %d bytes; write it to a file, or pass the data on stdin", MaxCommandBytes)
	case strings.ContainsRune(params.Command, 0):
		return protocol.Errorf(protocol.InvalidParams, "the command has a NUL character, which no shell accepts; pass such data on stdin")
	case params.TimeoutMs < 0:
		return protocol.Errorf(protocol.InvalidParams, "timeoutMs cannot be negative")
	case params.MaxOutputBytes < 0 || params.MaxOutputBytes > maxOutputBytes:
		return protocol.Errorf(protocol.InvalidParams, "maxOutputBytes must be from 1 to %d; stream longer output", maxOutputBytes)
	}
	return CheckVariables(params.Env)
}

// CheckVariables refuses what no environment can hold.
func CheckVariables(variables map[string]string) error {
	for name, value := range variables {
		if name == "" || strings.ContainsAny(name, "=\x00") || strings.ContainsRune(value, 0) {
			return protocol.Errorf(protocol.InvalidParams, "the variable %q cannot be set: a name cannot be empty or hold =, and nothing can hold NUL", name)
		}
	}
	return nil
}

// unattended tells tools, as DSH does, that no one is there to page or to see colours.
var unattended = []string{"NO_COLOR=1", "TERM=dumb", "PAGER=cat", "GIT_PAGER=cat"}

// environment is laid over the login's.
func environment(s site.Site, audience []string, own map[string]string) []string {
	variables := slices.Concat(audience, []string{
		"DSH_WSL_DISTRO=" + s.Distro, "DSH_WSL_HOME=" + s.Home, "DSH_WSL_SHELL=" + s.Shell,
	})
	for _, name := range slices.Sorted(maps.Keys(own)) {
		variables = append(variables, name+"="+own[name])
	}
	return variables
}
