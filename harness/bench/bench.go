// Package bench gives each scenario a Windows machine with WSL to run an implementation on,
// and its own ways to arrange, break and inspect that machine.
//
// A run opens one Target, each parallel job takes a Worker, and each scenario a Machine.
// Any method may return a *LackError, which makes the scenario could-not-run.
package bench

import (
	"context"
	"io"
)

// The names of the targets.
const (
	Auto      = "auto"
	Container = "container"
	Local     = "local"
)

// Options choose a target.
type Options struct {
	// Target is Auto (also when empty), Container or Local.
	Target string
	// BinDir holds fakewsl-launcher and fakewsl-init. By default it is the running executable's folder.
	BinDir string
	// Log gets a line before each slow step, such as building an image. It may be nil.
	Log io.Writer
}

// Target is where the distros of a run live.
type Target interface {
	// Name is Container or Local, never Auto.
	Name() string
	// Reason says why this target is in use, such as why Auto found no container engine.
	Reason() string
	// NewWorker may be called from several goroutines.
	NewWorker(ctx context.Context) (Worker, error)
	// Close removes all that the target made, the workers that are still open too.
	Close() error
}

// Worker keeps what is slow to start, and makes fresh machines from it.
type Worker interface {
	// NewMachine makes a machine with drive C: and two running distros, Ubuntu (the default) and Debian.
	NewMachine(ctx context.Context) (Machine, error)
	Close() error
}
