package main

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

//go:embed scripts/*.sh
var scripts embed.FS

const (
	// mark frames a script's output, apart from what rc files and wsl.exe print. scripts/prelude.sh has it too.
	mark = "\x1ebaseline\x1e"
	// maxArgumentBytes leaves room for the script within Windows' 32,767 for a command line.
	maxArgumentBytes = 24_000
)

// wsl prepares a run of wsl.exe.
func wsl(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, cmp.Or(os.Getenv("GANGWAY_WSL_PATH"), "wsl.exe"), args...)
	// Without this, wsl.exe's own messages are UTF-16.
	cmd.Env = append(os.Environ(), "WSL_UTF8=1")
	cmd.WaitDelay = time.Second
	return cmd
}

// script is one call's work in a distro.
type script struct {
	// files are the names of its parts in scripts/, which run after the prelude.
	files []string
	args  []string
	stdin []byte
	// aborted and broken are the codes for a cancelled and for a failed launch. The defaults suit file calls.
	aborted, broken protocol.Code
}

func (s script) command(ctx context.Context, distro string) (*exec.Cmd, error) {
	if len(strings.Join(s.args, " ")) > maxArgumentBytes {
		return nil, protocol.Errorf(protocol.TooLarge, "this does not fit on wsl.exe's command line; put it in a file")
	}
	var text []byte
	for _, name := range append([]string{"prelude"}, s.files...) {
		part, err := scripts.ReadFile("scripts/" + name + ".sh")
		if err != nil {
			return nil, err
		}
		text = append(text, part...)
	}
	cmd := wsl(ctx, append([]string{"-d", distro, "-e", "bash", "-lc", string(text), "bash"}, s.args...)...)
	cmd.Stdin = bytes.NewReader(s.stdin)
	return cmd, nil
}

// launch runs a script to its end and gives what it printed, or the error that it gave to `fail`.
func (b *bridge) launch(ctx context.Context, distro string, s script) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, milliseconds(b.config.ExecTimeoutMs))
	defer cancel()
	cmd, err := s.command(ctx, distro)
	if err != nil {
		return "", err
	}
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err = cmd.Run()
	launcherText, output, started := strings.Cut(stdout.String(), mark)
	_, complaint, _ := strings.Cut(stderr.String(), mark)
	complaint, verdict, failed := strings.Cut(complaint, mark)
	broken := cmp.Or(s.broken, protocol.FSIOError)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return "", protocol.Errorf(cmp.Or(s.aborted, protocol.FSAborted), "the call was cancelled")
	case ctx.Err() != nil:
		return "", protocol.Errorf(broken, "wsl.exe did not finish within execTimeoutMs (%d)", b.config.ExecTimeoutMs)
	case failed:
		code, message, _ := strings.Cut(verdict, " ")
		return "", protocol.Errorf(protocol.Code(code), "%s", strings.TrimSpace(message+"\n"+complaint))
	case !started:
		return "", protocol.Errorf(broken, "cannot run bash in %s (%v): %s", distro, err, strings.TrimSpace(launcherText+stderr.String()))
	case err != nil:
		return "", protocol.Errorf(broken, "%s (%v)", strings.TrimSpace(complaint), err)
	default:
		return output, nil
	}
}

// fields splits a script's output at its first n-1 NULs. The last field may hold any bytes.
func fields(output string, n int) []string {
	all := make([]string, n)
	copy(all, strings.SplitN(output, "\x00", n))
	return all
}

func milliseconds(n int64) time.Duration { return time.Duration(n) * time.Millisecond }
