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
	"github.com/gangway-wsl/gangway/agent/sandbox/repository"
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
}

type overlay struct {
	*keeper.Overlay // nil if the kernel would not make it
	keeper.Layers
	bin     string
	failure error
}

// view is what one sandbox has of a shelf.
type view struct {
	shown      []string
	knowsLogin bool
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
		Prepare: func(box *sandbox.Box) { go of(box).prepare(box) },
		Furnish: func(box *sandbox.Box) error { return of(box).furnish(box) },
		Refresh: func(box *sandbox.Box, call wire.Call) { of(box).refresh(call.Path) },
		Command: func(ctx context.Context, box *sandbox.Box, request *ops.RunRequest) (func(*ops.RunReply), error) {
			return of(box).beforeCommand(ctx, box, request)
		},
		Outdated: func(box *sandbox.Box) bool { return of(box).isOutdated() },
	}
}

// prepare makes the overlays on the usual folders, which rc files already use.
func (s *shelf) prepare(box *sandbox.Box) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, at := range places(nil, s.mountRoot) {
		_, _ = s.overlayOn(box, at) // furnish meets the failure again
	}
}

func (s *shelf) furnish(box *sandbox.Box) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.views == nil {
		return nil
	}
	s.views[box] = &view{}
	go func() {
		<-box.Done()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.views, box)
	}()
	return s.show(box, places(nil, s.mountRoot))
}

// overlayOn gives the overlay for a place, or nil if it needs none.
func (s *shelf) overlayOn(box *sandbox.Box, at place) (_ *overlay, err error) {
	folder, _ := repository.Follow("/", at.path)
	home, _ := repository.Follow("/", os.Getenv("HOME"))
	inRoots := slices.ContainsFunc(box.Roots, func(root string) bool { return sandbox.Within(root, folder) })
	if s.overlays == nil || inRoots || sandbox.Within(folder, home) || sandbox.Within(s.own.Path, folder) {
		return nil, nil
	}
	if box.Layout.Replaces(folder) {
		box.Layout.MakeInTemp(folder)
		return nil, nil
	}
	for lower, known := range s.overlays {
		if sandbox.Within(lower, folder) {
			return known, nil
		}
	}
	// A mount needs a folder to stand on, so this is the one trace that a sandbox leaves.
	if at.wanted && box.Mode == protocol.WorkspaceWrite && sandbox.Within(home, folder) {
		_ = os.MkdirAll(folder, 0o755)
	}
	if info, _ := os.Stat(folder); info == nil || !info.IsDir() {
		return nil, nil
	}
	if s.store == nil {
		if s.store, err = openStore(s.own, box.Private); err != nil {
			return nil, err
		}
	}
	made := &overlay{bin: at.bin}
	if made.Layers, err = s.store.layers(folder); err != nil {
		return nil, err
	}
	made.Overlay, made.failure = box.Keeper.NewOverlay(made.Layers)
	s.overlays[folder] = made
	return made, nil
}

// show mounts the overlays that a sandbox lacks.
func (s *shelf) show(box *sandbox.Box, wanted []place) error {
	v := s.views[box]
	var mounts []keeper.Mount
	for _, at := range wanted {
		o, err := s.overlayOn(box, at)
		if err != nil {
			return err
		}
		if o == nil || slices.Contains(v.shown, o.Lower) || box.HasMountIn(o.Lower) { // which this one would cover
			continue
		}
		v.shown = append(v.shown, o.Lower)
		mount := keeper.Mount{Kind: keeper.Stored, Path: o.Lower, Writable: box.Mode == protocol.WorkspaceWrite}
		if o.failure == nil {
			mount.Source = o.Source
		} else if entries, _ := os.ReadDir(o.Lower); at.onlyCache || len(entries) == 0 {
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

// refresh has the overlays show what the user has changed: all of them, or the one that holds a file.
func (s *shelf) refresh(file string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for lower, o := range s.overlays {
		if o.failure != nil || file != "" && !sandbox.Within(lower, file) {
			continue
		}
		if o.bin != "" {
			dropOutdated(o.Layers, o.bin)
		}
		o.Refresh()
	}
}

func (s *shelf) beforeCommand(ctx context.Context, box *sandbox.Box, request *ops.RunRequest) (func(*ops.RunReply), error) {
	s.mu.Lock()
	v := s.views[box]
	current := v == nil || v.knowsLogin || request.Plain
	s.mu.Unlock()
	if !current {
		login, err := box.Variables(ctx, variables()...)
		if err != nil {
			return nil, err
		}
		s.mu.Lock()
		if v.knowsLogin = true; s.views[box] != nil {
			err = s.show(box, places(login, s.mountRoot))
		}
		s.mu.Unlock()
		if err != nil {
			return nil, err
		}
	}
	return func(reply *ops.RunReply) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if v == nil || s.store == nil {
			return
		}
		// The user may have installed a tool, or moved a cache, since the login was read.
		v.knowsLogin = v.knowsLogin && reply.ExitCode == 0
		if s.store.measure(); s.store.full.Swap(false) {
			_ = os.Remove(s.store.folder + currentMark)
			v.notes = append(v.notes, protocol.Note{Kind: protocol.NoteSandbox, Message: fmt.Sprintf(
				"What this workspace's commands have put in the caches is over %d GiB, and is dropped. The user's own caches stay.", MaxBytes>>30)})
		}
		reply.Notes, v.notes = append(reply.Notes, v.notes...), nil
	}, nil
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
