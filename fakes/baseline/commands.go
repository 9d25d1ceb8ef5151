package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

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
	case s.mode == protocol.ReadOnly && !b.has("sandbox"):
		return protocol.RunResult{}, protocol.Errorf(protocol.SandboxUnavailable, "commands are not confined, so read-only refuses them (LIM-21)")
	}
	confinement, err := b.confine(ctx, s, freshTmp)
	if err != nil {
		return protocol.RunResult{}, err
	}
	args := append([]string{workdir, params.Command}, variables(s, params.Env)...)
	timed, cancel := context.WithTimeout(ctx, milliseconds(cmp.Or(params.TimeoutMs, defaultTimeoutMs)))
	defer cancel()
	cmd, err := script{files: []string{"run"}, args: args, stdin: []byte(params.Stdin), confinement: confinement}.command(timed, s.Distro)
	if err != nil {
		return protocol.RunResult{}, err
	}
	var stdout, stderr sharedText
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.Cancel = func() error {
		b.endCommand(ctx, s.Distro, marked(stdout.String())[1])
		return cmd.Process.Kill()
	}
	runErr := cmd.Run()

	// run.sh prints: MARK pid MARK output MARK status.
	out, errs := marked(stdout.String()), marked(stderr.String())
	pid, status := out[1], out[3]
	limit := cmp.Or(params.MaxOutputBytes, defaultOutputBytes)
	result := protocol.RunResult{Distro: s.Distro, Stdout: tail(out[2], limit), Stderr: tail(errs[1], limit), Sandbox: b.sandboxFact(s, errs[1])}
	switch code, notEnded := strconv.Atoi(status); {
	case timed.Err() != nil:
		result.Aborted = errors.Is(timed.Err(), context.Canceled)
		result.TimedOut, result.Signal = !result.Aborted, new("SIGTERM")
	case notEnded == nil:
		result.ExitCode = &code
	case errs[2] != "":
		return result, protocol.Errorf(protocol.WorkdirMissing, "the folder %s does not exist", workdir)
	case pid == "":
		return result, protocol.Errorf(protocol.AgentUnavailable, "cannot run bash in %s (%v): %s%s", s.Distro, runErr, out[0], errs[0])
	default:
		// The shell itself was ended, and wsl.exe exits with the signal's number.
		number := cmd.ProcessState.ExitCode() % 128
		result.Signal = new(cmp.Or(signalNames[number], "SIG"+strconv.Itoa(number)))
	}
	return result, nil
}

func variables(s site, callers map[string]string) []string {
	all := []string{
		"DSH_WSL_DISTRO=" + s.Distro, "DSH_WSL_HOME=" + s.Home, "DSH_WSL_SHELL=" + s.Shell,
		"NO_COLOR=1", "TERM=dumb", "PAGER=cat", "GIT_PAGER=cat",
	}
	for name, value := range callers {
		all = append(all, name+"="+value)
	}
	return all
}

// endCommand is needed because killing wsl.exe only hangs up.
func (b *bridge) endCommand(ctx context.Context, distro, pid string) {
	if _, err := strconv.Atoi(pid); err != nil {
		return // It has not started.
	}
	grace := fmt.Sprint(milliseconds(b.config.KillGraceMs).Seconds())
	// The script fails when nothing was left for its last kill.
	_, _ = b.launch(context.WithoutCancel(ctx), distro, script{files: []string{"kill"}, args: []string{pid, grace}})
}

// sharedText is output that can be read while it is being written.
type sharedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *sharedText) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(data)
}

func (t *sharedText) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func marked(output string) []string {
	parts := make([]string, 4)
	copy(parts, strings.SplitN(output, mark, len(parts)))
	return parts
}

func tail(text string, limit int) protocol.Output {
	return protocol.Output{Text: text[max(0, len(text)-limit):], Truncated: len(text) > limit}
}
