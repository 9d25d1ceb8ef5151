package caches

import (
	"errors"
	"os"
	"slices"

	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
	"github.com/gangway-wsl/gangway/agent/sandbox/repository"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// overlay lies on one of the user's folders.
type overlay struct {
	*keeper.Overlay // nil if the kernel would not make it
	keeper.Layers
	bin       string
	onlyCache bool
	failure   error
	// fresh says that nothing has looked into it since it was refreshed.
	fresh       bool
	hasPrograms bool // commands have installed some in bin
}

// overlaysOn gives the overlays that some places need, and has the keeper make the new ones in one step.
func (s *shelf) overlaysOn(box *sandbox.Box, wanted []place) (all []*overlay, _ error) {
	var unmade []*overlay
	var layers []keeper.Layers
	for _, at := range wanted {
		o, err := s.overlayOn(box, at)
		if err != nil {
			return nil, err
		}
		if o == nil || slices.Contains(all, o) {
			continue
		}
		if all = append(all, o); errors.Is(o.failure, errUnmade) {
			unmade, layers = append(unmade, o), append(layers, o.Layers)
		}
	}
	made, failures := box.Keeper.NewOverlays(layers)
	for i, o := range unmade {
		o.Overlay, o.failure = made[i], failures[i]
	}
	return all, nil
}

var errUnmade = errors.New("it has yet to be made")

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
	made := &overlay{bin: at.bin, onlyCache: at.onlyCache, failure: errUnmade}
	if made.Layers, err = s.store.layers(folder); err != nil {
		return nil, err
	}
	s.overlays[folder] = made
	return made, nil
}
