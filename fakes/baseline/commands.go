package main

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	defaultTimeoutMs   = 60_000
	defaultOutputBytes = 64_000
)

var signalNames = map[int]string{1: "SIGHUP", 2: "SIGINT", 9: "SIGKILL", 10: "SIGUSR1", 13: "SIGPIPE", 15: "SIGTERM"}

func (b *bridge) run(ctx context.Context, params protocol.RunParams) (protocol.RunResult, error) {
	s, workdir, err := b.locate(ctx, params.Scope, cmp.Or(params.Workdir, "."))
	switch {
	case err != nil:
		return protocol.RunResult{}, err
	case params.Stream:
		return protocol.RunResult{}, protocol.Errorf(protocol.InvalidParams, "a command cannot run in the background (LIM-23)")
	case s.mode == protocol.ReadOnly:
		return protocol.RunResult{}, protocol.Errorf(protocol.SandboxUnavailable, "commands are not confined, so read-only refuses them (LIM-21)")
	}
	args := []string{workdir, params.Command, "DSH_WSL_DISTRO=" + s.Distro, "DSH_WSL_HOME=" + s.Home, "DSH_WSL_SHELL=" + s.Shell}
	for name, value := range params.Env {
		args = append(args, name+"="+value)
	}
	timed, cancel := context.WithTimeout(ctx, milliseconds(cmp.Or(params.TimeoutMs, defaultTimeoutMs)))
	defer cancel()
	cmd, err := script{files: []string{"run"}, args: args, stdin: []byte(params.Stdin)}.command(timed, s.Distro)
	if err != nil {
		return protocol.RunResult{}, err
	}
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	runErr := cmd.Run()

	// run.sh prints: MARK pid MARK output MARK status.
	out, errs := marked(stdout.String()), marked(stderr.String())
	pid, status := out[1], out[3]
	limit := cmp.Or(params.MaxOutputBytes, defaultOutputBytes)
	result := protocol.RunResult{Distro: s.Distro, Stdout: tail(out[2], limit), Stderr: tail(errs[1], limit)}
	switch code, notEnded := strconv.Atoi(status); {
	case notEnded == nil:
		result.ExitCode = &code
	case pid == "" && errs[2] != "":
		return result, protocol.Errorf(protocol.WorkdirMissing, "the folder %s does not exist", workdir)
	case timed.Err() != nil:
		b.killGroup(ctx, s.Distro, pid)
		result.Aborted = errors.Is(timed.Err(), context.Canceled)
		result.TimedOut, result.Signal = !result.Aborted, new("SIGKILL")
	case pid == "":
		return result, protocol.Errorf(protocol.AgentUnavailable, "cannot run bash in %s (%v): %s%s", s.Distro, runErr, out[0], errs[0])
	default:
		// The shell itself was ended, and wsl.exe exits with the signal's number.
		number := cmd.ProcessState.ExitCode() % 128
		result.Signal = new(cmp.Or(signalNames[number], "SIG"+strconv.Itoa(number)))
	}
	return result, nil
}

// killGroup is needed because killing wsl.exe only hangs up.
func (b *bridge) killGroup(ctx context.Context, distro, pid string) {
	if pid != "" {
		// The hang-up may have ended the group already.
		_, _ = b.launch(context.WithoutCancel(ctx), distro, script{files: []string{"kill"}, args: []string{pid}})
	}
}

func marked(output string) []string {
	parts := make([]string, 4)
	copy(parts, strings.SplitN(output, mark, len(parts)))
	return parts
}

func tail(text string, limit int) protocol.Output {
	return protocol.Output{Text: text[max(0, len(text)-limit):], Truncated: len(text) > limit}
}
