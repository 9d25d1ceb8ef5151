// Package distro knows which distros are installed, and which one a call means.
package distro

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/gangway-wsl/gangway/impl/launcher"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

//go:generate go tool mockgen -source catalog.go -package mocks -destination ../../fakes/mocks/launcher.go

// Launcher makes one-shot launches of wsl.exe.
type Launcher interface {
	Run(ctx context.Context, args ...string) (string, error)
}

// stubPatience is how long a listing may take before the launcher is suspected of being Windows'
// stub, which waits a minute for a key press.
const stubPatience = 250 * time.Millisecond

// Catalog lists the distros. Listing starts none of them.
type Catalog struct {
	launcher Launcher
	lifetime time.Duration
	listings singleflight.Group

	mu      sync.Mutex
	distros []protocol.Distro
	asOf    time.Time // when the launch that gave distros began
	staleAt time.Time // no listing from before this counts
}

// NewCatalog makes a catalog that reuses a listing for lifetime.
func NewCatalog(launcher Launcher, lifetime time.Duration) *Catalog {
	return &Catalog{launcher: launcher, lifetime: lifetime}
}

// Forget makes the next listing a fresh one.
func (c *Catalog) Forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.asOf, c.staleAt = time.Time{}, time.Now()
	c.listings.Forget("")
}

// NoteRunning forgets a listing in which a distro that now runs does not.
func (c *Catalog) NoteRunning(name string) {
	c.mu.Lock()
	known := slices.ContainsFunc(c.distros, func(d protocol.Distro) bool { return d.Name == name && d.State == protocol.Running })
	c.mu.Unlock()
	if !known {
		c.Forget()
	}
}

// List gives every distro, the default first. The caller must not change the slice.
func (c *Catalog) List(ctx context.Context) ([]protocol.Distro, error) {
	c.mu.Lock()
	distros, fresh := c.distros, time.Since(c.asOf) < c.lifetime
	c.mu.Unlock()
	if fresh {
		return distros, nil
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case listed := <-c.listings.DoChan("", c.refill):
		distros, _ = listed.Val.([]protocol.Distro)
		return distros, listed.Err
	}
}

// refill is shared by all who wait for it, so no one caller's context ends it.
func (c *Catalog) refill() (any, error) {
	began := time.Now()
	distros, err := c.ask(context.Background())
	if failure, ok := errors.AsType[*launcher.ExitError](err); ok {
		return nil, protocol.Errorf(protocol.WSLUnavailable,
			"WSL is not installed or not working: %v. Get `wsl --list --verbose` to work first; `wsl --install` sets WSL up", failure)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil && !began.Before(c.staleAt) {
		c.distros, c.asOf = distros, began
	}
	return distros, err
}

func (c *Catalog) ask(ctx context.Context) ([]protocol.Distro, error) {
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	suspicion := time.AfterFunc(stubPatience, func() {
		if _, err := c.launcher.Run(ctx, "--status"); errors.As(err, new(*launcher.ExitError)) {
			giveUp(err)
		}
	})
	defer suspicion.Stop()

	table, err := c.launcher.Run(ctx, "--list", "--verbose")
	switch {
	case err == nil:
		return ParseTable(table)
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case !errors.As(err, new(*launcher.ExitError)):
		return nil, err
	}
	// With no distros the table fails too, in translated words and with no code. This form does not.
	if names, quietErr := c.launcher.Run(ctx, "--list", "--quiet", "--all"); quietErr == nil && strings.TrimSpace(names) == "" {
		return []protocol.Distro{}, nil
	}
	return nil, err
}
