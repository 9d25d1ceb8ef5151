package workspace

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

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
func (c *Core) Run(ctx context.Context, params protocol.RunParams, streams wire.Streams) (_ Ran, err error) {
	defer plainFailures.rename(&err)
	if err := checkRun(params); err != nil {
		return Ran{}, err
	}
	s, err := c.enter(ctx, params.Scope, params.Workdir)
	if err != nil {
		return Ran{}, err
	}
	request := wire.RunRequest{
		Command: params.Command, Dir: s.target.Path, Env: environment(s, unattended, params.Env), Timeout: config.Duration(params.TimeoutMs),
	}
	if !params.Stream {
		request.Timeout = cmp.Or(request.Timeout, config.Duration(DefaultTimeoutMs))
		request.KeepBytes = cmp.Or(params.MaxOutputBytes, defaultOutputBytes)
	}
	if file, ok := streams.In.(*os.File); ok {
		request.Typed = term.IsTerminal(int(file.Fd()))
	}
	if streams.In == nil && params.Stdin != "" {
		streams.In = strings.NewReader(params.Stdin)
	}
	reply, err := wire.Run.Call(ctx, s.agent, s.policy(), request, streams)
	return ranOf(s, reply), err
}

func ranOf(s site, reply wire.RunReply) Ran {
	result := protocol.RunResult{
		Distro: s.distro.Name, ExitCode: &reply.ExitCode, TimedOut: reply.TimedOut, Aborted: reply.Aborted,
		Stdout: reply.Stdout, Stderr: reply.Stderr, Sandbox: &reply.Sandbox, Notes: reply.Notes,
	}
	if reply.Signal != "" {
		result.ExitCode, result.Signal = nil, &reply.Signal
	}
	return Ran{result, reply.ExitCode}
}

// policy is the target of a call that is about no one file.
func (s site) policy() wire.Target {
	return wire.Target{Mode: s.target.Mode, Workspace: s.target.Workspace}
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
func environment(s site, audience []string, own map[string]string) []string {
	variables := slices.Concat(audience, []string{
		"DSH_WSL_DISTRO=" + s.identity.Distro, "DSH_WSL_HOME=" + s.identity.Home, "DSH_WSL_SHELL=" + s.identity.Shell,
	})
	for _, name := range slices.Sorted(maps.Keys(own)) {
		variables = append(variables, name+"="+own[name])
	}
	return variables
}
