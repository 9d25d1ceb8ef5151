package steps

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/harness/rig"
)

// Env is what the runner gives a scenario.
type Env struct {
	// Machine is the scenario's own. The runner closes it, after the World.
	Machine rig.Machine
	// Start launches the implementation on Machine, with further NAME=VALUE variables, and sends nothing.
	// A scenario may call it any number of times. The World initializes and closes each client.
	Start func(ctx context.Context, extraEnv []string) (*client.Client, error)
	// Patience is how long a condition is waited for. Only a failing scenario waits that long.
	Patience time.Duration
	// Inexact says that a command's output may have lost its last line break on the way, through no fault.
	Inexact bool
}

// World is the state of one scenario.
type World struct {
	gomega.Gomega

	ctx     context.Context
	env     Env
	machine rig.Machine

	bridge  bridgeState
	session session
	calls   callLog
	states  map[any]any
	// gomegaSaid gives Gomega's own words for the failure that is about to be raised.
	gomegaSaid func() string
}

// New makes the World of a scenario that must end when ctx does.
func New(ctx context.Context, env Env) *World {
	w := &World{
		ctx:     ctx,
		env:     env,
		machine: env.Machine,
		bridge:  bridgeState{settings: map[string]any{}},
		session: newSession(),
		states:  map[any]any{},
	}
	w.Gomega = gomega.NewGomega(func(message string, _ ...int) { w.failReworded(message, w.gomegaSaid) })
	return w
}

// Close ends every implementation that the scenario started, and closes each area's state that is an io.Closer.
func (w *World) Close() error {
	// A bridge whose write is still held could not exit, and would be waited for. If this fails, it is killed.
	_ = attempt(w.stopTracing)
	errs := make([]error, len(w.bridge.all))
	for i, caller := range w.bridge.all {
		errs[i] = caller.Close()
	}
	for _, state := range w.states {
		if closer, ok := state.(io.Closer); ok {
			errs = append(errs, closer.Close())
		}
	}
	return errors.Join(errs...)
}

// stateOf gives an area its own state for the scenario, which starts as the zero T.
func stateOf[T any](w *World) *T {
	key := (*T)(nil)
	if w.states[key] == nil {
		w.states[key] = new(T)
	}
	return w.states[key].(*T)
}
