package caches

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
	"github.com/gangway-wsl/gangway/agent/state"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// shelf is one workspace's overlays, which its sandboxes share.
type shelf struct {
	own       state.Folder
	mountRoot string

	mu       sync.Mutex
	store    *store
	overlays map[string]*overlay // by the real path of the user's folder
	views    map[*sandbox.Box]*view
	calls    int // that may look into an overlay
}

// view is what one sandbox has of a shelf.
type view struct {
	shown      []string
	knowsLogin bool
	lingers    bool
	notes      []protocol.Note
}

// Part gives each sandbox the caches.
func Part(own state.Folder, mountRoot string) sandbox.Part {
	var shelves sync.Map
	of := func(box *sandbox.Box) *shelf {
		if found, open := shelves.Load(box.Room); open {
			return found.(*shelf)
		}
		return &shelf{}
	}
	return sandbox.Part{
		Open: func(room *sandbox.Room) (func(), error) {
			s := &shelf{own: own, mountRoot: mountRoot, overlays: map[string]*overlay{}, views: map[*sandbox.Box]*view{}}
			shelves.Store(room, s)
			return func() { shelves.Delete(room); s.close() }, nil
		},
		Prepare: func(box *sandbox.Box) func() error {
			// These are for the usual folders, which rc files already use.
			s := of(box)
			usual := sync.OnceValues(func() ([]*overlay, error) {
				s.mu.Lock()
				defer s.mu.Unlock()
				return s.overlaysOn(box, places(nil, mountRoot))
			})
			go usual() //nolint:errcheck // furnish reports it
			return func() error {
				overlays, err := usual()
				if err != nil {
					return err
				}
				return s.furnish(box, overlays)
			}
		},
		Enter: func(_ context.Context, box *sandbox.Box, call wire.Call) (func(), error) {
			return of(box).enter(call.Path), nil
		},
		Command: func(ctx context.Context, box *sandbox.Box, request *ops.RunRequest) (func(*ops.RunReply), error) {
			return of(box).beforeCommand(ctx, box, request)
		},
		Outdated: func(box *sandbox.Box) bool { return of(box).isOutdated() },
	}
}

func (s *shelf) furnish(box *sandbox.Box, overlays []*overlay) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.overlays == nil {
		return nil
	}
	s.views[box] = &view{}
	go func() {
		<-box.Done()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.views, box)
	}()
	return s.show(box, overlays)
}

// show mounts the overlays that a sandbox lacks.
func (s *shelf) show(box *sandbox.Box, wanted []*overlay) error {
	v := s.views[box]
	var mounts []keeper.Mount
	for _, o := range wanted {
		if slices.Contains(v.shown, o.Lower) || box.HasMountIn(o.Lower) { // which this one would cover
			continue
		}
		v.shown = append(v.shown, o.Lower)
		mount := keeper.Mount{Kind: keeper.Stored, Path: o.Lower, Writable: box.Mode == protocol.WorkspaceWrite}
		if o.failure == nil {
			mount.Source = o.Source
		} else if entries, _ := os.ReadDir(o.Lower); o.onlyCache || len(entries) == 0 {
			// It starts cold, but works.
			mount.Kind, mount.Source = keeper.Show, o.Upper
		} else {
			v.notes = append(v.notes, protocol.Note{Kind: protocol.NoteSandbox, Message: fmt.Sprintf(
				"The kernel gives the sandbox no overlay on %s (%v), so that folder is read-only.", o.Lower, o.failure)})
			continue
		}
		mounts = append(mounts, mount)
		for _, inner := range box.Layout.MountsIn(o.Lower) {
			mounts = append(mounts, keeper.Mount{Kind: keeper.Carry, Path: inner})
		}
	}
	made, err := box.Mount(mounts...)
	for _, mounted := range made {
		mounted.Forget()
	}
	return err
}

func (s *shelf) beforeCommand(ctx context.Context, box *sandbox.Box, request *ops.RunRequest) (func(*ops.RunReply), error) {
	s.mu.Lock()
	v := s.views[box]
	current := v == nil || v.knowsLogin || request.Plain
	s.mu.Unlock()
	if !current {
		if err := s.followLogin(ctx, box); err != nil {
			return nil, err
		}
	}
	return func(reply *ops.RunReply) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if v == nil {
			return
		}
		if v.lingers = reply.MayLinger(); s.store == nil {
			return
		}
		// The user may have installed a tool, or moved a cache, since the login was read.
		v.knowsLogin = v.knowsLogin && reply.ExitCode == 0
		if s.store.dropIfFull() {
			v.notes = append(v.notes, protocol.Note{Kind: protocol.NoteSandbox, Message: fmt.Sprintf(
				"What this workspace's commands have put in the caches is over %d GiB, and is dropped. The user's own caches stay.", MaxBytes>>30)})
		}
		reply.Notes, v.notes = append(reply.Notes, v.notes...), nil
	}, nil
}

// followLogin adds the folders that the user's variables have moved, or that their tools will want.
func (s *shelf) followLogin(ctx context.Context, box *sandbox.Box) error {
	login, err := box.Variables(ctx, variables()...)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.views[box] == nil {
		return nil
	}
	s.views[box].knowsLogin = true
	overlays, err := s.overlaysOn(box, places(login, s.mountRoot))
	if err != nil {
		return err
	}
	return s.show(box, overlays)
}

// isOutdated reports whether the store is to be emptied, or has been deleted.
func (s *shelf) isOutdated() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.store != nil && s.store.isOutdated()
}

func (s *shelf) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, o := range s.overlays {
		if o.failure == nil {
			o.Close()
		}
	}
	if s.store != nil {
		s.store.close()
	}
	s.store, s.overlays = nil, nil
	clear(s.views)
}
