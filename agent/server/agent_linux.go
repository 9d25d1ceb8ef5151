package server

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/procs"
	"github.com/gangway-wsl/gangway/agent/standby"
	"github.com/gangway-wsl/gangway/agent/state"
	"github.com/gangway-wsl/gangway/agent/wire"
)

// exitGrace is how long what is still running at the agent's exit has to end by itself.
const exitGrace = time.Second

// agent lasts for one link, or through standby for several in turn.
type agent struct {
	own    state.Folder
	routes atomic.Pointer[router]
}

// Agent serves the host on stdin and stdout. When the host goes, it ends all that it started. A host that
// gives a digest of its settings can be served by an agent on standby, and lets this one stand by in turn.
func Agent(own state.Folder, digest string) error {
	var terms standby.Terms
	if digest != "" {
		terms = standby.TermsOf(digest)
	}
	if standby.HandOver(own.Path, terms) {
		return nil
	}
	procs.RelaxTimers()
	link, err := takeStreams()
	if err = errors.Join(err, procs.AdoptOrphans()); err != nil {
		return err
	}
	life, stop := signal.NotifyContext(context.Background(), unix.SIGINT, unix.SIGTERM)
	defer stop()
	// WSL hangs up when the launcher is killed. The agent must outlive that to clean up.
	launch, stop := signal.NotifyContext(life, unix.SIGHUP)
	defer stop()
	// A write to a dead host, resident or command must only fail.
	signal.Notify(make(chan os.Signal, 1), unix.SIGPIPE)

	a := &agent{own: own}
	err = a.serve(launch, link)
	routes := a.routes.Load()
	if routes == nil {
		return err
	}
	if digest != "" {
		defer a.standBy(life, terms)()
	}
	routes.sandboxes.Close()
	routes.runner.Retire()
	procs.EndDescendants(exitGrace)
	return err
}

// takeStreams moves stdin and stdout to descriptors that can be closed when their link has ended.
func takeStreams() (link []int, err error) {
	null, err := unix.Open(os.DevNull, unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer unix.Close(null)
	for standard := range 2 {
		moved, err := unix.FcntlInt(uintptr(standard), unix.F_DUPFD_CLOEXEC, 0)
		if err = errors.Join(err, unix.Dup3(null, standard, 0)); err != nil {
			return nil, err
		}
		link = append(link, moved)
	}
	return link, nil
}

// serve answers one link until it or its launch ends.
func (a *agent) serve(launch context.Context, link []int) error {
	in, out := pollable(link[0], "stdin"), pollable(link[1], "stdout")
	defer in.Close()
	defer out.Close()
	defer context.AfterFunc(launch, func() {
		_ = in.SetDeadline(time.Now())
		_ = out.SetDeadline(time.Now())
	})()
	var handler stages
	opening := wire.Mux{}
	ops.Identify.Serve(opening, identify)
	ops.Configure.Serve(opening, func(_ context.Context, _ wire.Call, settings ops.Settings) (wire.None, error) {
		if a.routes.Load() == nil { // a later link has the same settings, by the terms of standby
			a.own.Tidy()
			a.routes.Store(newRouter(settings, a.own))
		}
		handler.enter(a.routes.Load().mux())
		return wire.None{}, nil
	})
	handler.enter(opening)
	if _, err := io.WriteString(out, ops.SaidReady+"\n"); err != nil {
		return err
	}
	return wire.Serve(context.Background(), in, out, handler.Handle)
}

// standBy serves later launches for as long as they come soon, and leave nothing running. A launch that
// has other terms waits until release is called.
func (a *agent) standBy(life context.Context, terms standby.Terms) (release func()) {
	routes := a.routes.Load()
	for !routes.runner.MayLinger() && routes.sandboxes.Reusable(life) {
		waiting, cancel := context.WithTimeout(life, routes.settings.Standby)
		caller := standby.Await(waiting, a.own.Path, terms)
		cancel()
		if caller == nil {
			break
		}
		release := func() { _ = caller.Close() }
		if caller.Link == nil {
			return release
		}
		launch, cancel := context.WithCancel(life)
		go func() {
			defer cancel()
			_, _ = io.Copy(io.Discard, caller)
		}()
		_ = a.serve(launch, caller.Link) // its host has gone, so there is nobody to tell
		release()
	}
	return func() {}
}

// identify answers from what WSL sets for every launch, which no rc file has had a chance to touch.
func identify(context.Context, wire.Call, wire.None) (ops.Identity, error) {
	conf, _ := os.ReadFile("/etc/wsl.conf") // it need not exist
	return ops.Identity{
		Distro: os.Getenv("WSL_DISTRO_NAME"), User: os.Getenv("USER"), Home: os.Getenv("HOME"), Shell: os.Getenv("SHELL"),
		WSLConf: conf,
	}, nil
}
