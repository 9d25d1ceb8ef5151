package search

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/gangway-wsl/gangway/agent/clip"
	"github.com/gangway-wsl/gangway/impl/child"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// hostRg gives the host's own rg for a search that lies wholly on drives, where it is far faster
// than anything in the distro. Nothing confines it, so it is not used where that would matter.
func (v Service) hostRg(s site.Site, args, linuxPaths []string) *exec.Cmd {
	if s.Mode != protocol.FullAccess && (v.Settings.MaskWindowsDrive || runsPrograms(args)) {
		return nil
	}
	hostPaths := append([]string{s.Path}, linuxPaths...)
	for i, linux := range hostPaths {
		if !strings.HasPrefix(linux, "/") {
			continue
		}
		place, onDrive := s.Paths().OnDrive(linux)
		if !onDrive {
			return nil
		}
		var err error
		if hostPaths[i], err = v.Settings.Host().Folder(place); err != nil {
			return nil
		}
	}
	if s.Mode != protocol.FullAccess && !v.Settings.ShowCredentials && v.nearCredentials(hostPaths[0], args, hostPaths[1:]) {
		return nil
	}
	command := exec.Command(v.Settings.HostRg, withPaths(args, hostPaths[1:])...)
	if command.Dir = hostPaths[0]; command.Err != nil || !exists(command.Path) || !exists(command.Dir) {
		return nil
	}
	return command
}

func (call rgCall) onHost(ctx context.Context, command *exec.Cmd, stdout, stderr io.Writer) (status int, err error) {
	if call.newest == 0 {
		return runOnHost(ctx, command, stdout, stderr)
	}
	newest := &clip.Newest{Folder: command.Dir, Limit: call.newest}
	if status, err = runOnHost(ctx, command, newest, stderr); err == nil {
		_, err = newest.WriteTo(stdout)
	}
	return status, err
}

func runOnHost(ctx context.Context, command *exec.Cmd, stdout, stderr io.Writer) (status int, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	command.Stdout, command.Stderr = stoppingWriter{stdout, stop}, stderr
	err = child.Run(ctx, command)
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return 0, context.Cause(ctx)
	case exited:
		return exit.ExitCode(), nil
	case err != nil:
		return 0, protocol.Errorf(protocol.SearchFailed, "the host's rg could not be run: %v; check the setting hostRg", err)
	}
	return 0, nil
}

// stoppingWriter ends the program whose output it cannot take.
type stoppingWriter struct {
	out  io.Writer
	stop context.CancelCauseFunc
}

func (w stoppingWriter) Write(data []byte) (int, error) {
	n, err := w.out.Write(data)
	if err != nil {
		w.stop(err)
	}
	return n, err
}

func exists(hostPath string) bool {
	_, err := os.Stat(hostPath)
	return err == nil
}
