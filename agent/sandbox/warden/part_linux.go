package warden

import (
	"context"
	"strings"
	"sync"

	"github.com/gangway-wsl/gangway/agent/ledger"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Part looks after each sandbox that can write.
func Part(ledgers *ledger.Shelf) sandbox.Part {
	var wardens sync.Map
	of := func(box *sandbox.Box) *warden {
		found, _ := wardens.Load(box)
		w, _ := found.(*warden)
		return w
	}
	return sandbox.Part{
		Prepare: func(box *sandbox.Box) func() error {
			if box.Mode != protocol.WorkspaceWrite || len(box.Roots) == 0 {
				return nil
			}
			w := start(box, ledgers.Of(box.Workspace))
			wardens.Store(box, w)
			go func() {
				<-box.Done()
				w.close()
				wardens.Delete(box)
			}()
			return w.furnish
		},
		Enter: func(ctx context.Context, box *sandbox.Box, call wire.Call) (func(), error) {
			w := of(box)
			if w == nil || call.Op.OnlyReads() {
				return nil, nil
			}
			if call.Path != "" && call.Op != ops.Sweep.Code {
				if err := w.admit(ctx, call.Path); err != nil {
					return nil, err
				}
			}
			return w.leave, w.enter()
		},
		Command: func(_ context.Context, box *sandbox.Box, request *ops.RunRequest) (func(*ops.RunReply), error) {
			if w := of(box); w != nil {
				// Git stops looking for a repository where the file system changes, as it does at the filter.
				if w.splitsCheckouts.Load() {
					request.Env = append([]string{"GIT_DISCOVERY_ACROSS_FILESYSTEM=1"}, request.Env...)
				}
				return w.report, nil
			}
			return nil, nil
		},
	}
}

// admit asks about a file call before it has changed anything, where its path alone shows the need.
func (w *warden) admit(ctx context.Context, file string) error {
	if workspace := w.box.Workspace; workspace != "" && sandbox.Within(workspace, file) {
		file = w.box.Roots[len(w.box.Roots)-1] + strings.TrimPrefix(file, workspace)
	}
	if item := w.names.runnable(file); item != "" && !w.mayChange(ctx, item) {
		return protectedRefusal(item).Err()
	}
	return nil
}
