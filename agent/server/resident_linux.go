package server

import (
	"context"
	"errors"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/procs"
	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/wire"
)

// Resident serves one policy's calls from inside its sandbox, until the agent hangs up. It is pid 1
// there, so the kernel then ends all that is left.
func Resident() error {
	unix.CloseOnExec(sandbox.ResidentFd)
	link := pollable(sandbox.ResidentFd, "agent")
	if err := errors.Join(sandbox.SendNamespace(link), procs.Entrench()); err != nil {
		return err
	}
	var handler stages
	opening := wire.Mux{}
	ops.Confine.Serve(opening, func(_ context.Context, _ wire.Call, confinement ops.Confinement) (wire.None, error) {
		runner := procs.NewRunner(confinement.Settings)
		if confinement.ForCommand {
			runner.Warm()
		}
		inside := sandbox.Enter(confinement, runner)
		mux := work(confinement.Settings, inside.Fence, runner, inside.Run)
		wire.Busy.Serve(mux, func(context.Context, wire.Call, wire.None) (bool, error) { return runner.Busy(), nil })
		ops.Lingers.Serve(mux, func(context.Context, wire.Call, wire.None) (bool, error) { return runner.MayLinger(), nil })
		ops.Variables.Serve(mux, func(ctx context.Context, _ wire.Call, names []string) (map[string]string, error) {
			return runner.Variables(ctx, names)
		})
		handler.enter(mux)
		return wire.None{}, nil
	})
	handler.enter(opening)
	return wire.Serve(context.Background(), link, link, handler.Handle)
}
