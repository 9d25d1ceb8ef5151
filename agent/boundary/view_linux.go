package boundary

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gangway-wsl/gangway/agent/covers"
	"github.com/gangway-wsl/gangway/agent/network"
	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// view is what one sandbox shows of the distro.
type view struct {
	*yard
	*fittings
	box     *sandbox.Box
	running atomic.Int32
	sound   atomic.Bool // the latest update succeeded

	mu        sync.Mutex
	covers    covers.Set
	facades   []*facade
	opened    []covers.Cover
	found     *findings
	basis     string
	lingering func() // ends the work of what commands have left running
}

func (v *view) settled() bool { return v.sound.Load() }

func (v *view) isBusy() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.running.Load() > 0 || v.lingering != nil
}

// leftBehind ends a command's work, unless that goes on in the background.
func (v *view) leftBehind(lingering bool, workDone func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.lingering != nil {
		v.lingering()
	}
	if v.lingering = workDone; !lingering {
		workDone()
		v.lingering = nil
	}
}

func (v *view) release() {
	v.leftBehind(false, func() {})
	v.mu.Lock()
	defer v.mu.Unlock()
	v.covers.Release()
	for _, each := range v.facades {
		each.folder.Close()
	}
	v.facades = nil
}

// shown gives the paths that the grants let be read, if they are hidden.
func (y *yard) shown() (paths []string) {
	for _, path := range slices.Concat(y.ledger.Held(protocol.GrantRead), y.ledger.Held(protocol.GrantWrite)) {
		if path = y.granted(path); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// hidden gives the credentials that the workspace's sandboxes do not show.
func (y *yard) hidden(found *findings) []secret {
	return found.hidden(y.shown(), y.roots())
}

// hiddenIn is hidden, less the credentials that this sandbox's frame does not show anyway.
func (v *view) hiddenIn(found *findings) []secret {
	return slices.DeleteFunc(v.hidden(found), func(each secret) bool { return v.box.Layout.Replaces(each.Path) })
}

// update makes the mounts match the credentials, the sockets and the grants as they are now.
func (v *view) update(found *findings, drives bool) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	openings, listening := v.openings(), network.SocketTable()
	variables := v.ledger.Held(protocol.GrantVariable)
	basis := fmt.Sprint(openings, v.shown(), variables, v.ledger.Held(protocol.GrantSocket), listening)
	if v.settled() && found == v.found && basis == v.basis && (!drives || !slices.ContainsFunc(v.facades, (*facade).isStale)) {
		return nil
	}
	v.sound.Store(false)
	wanted, err := v.hiding(v.hiddenIn(found), variables)
	if err != nil {
		return err
	}
	relays, err := v.sockets.Covers(v.box)
	if err != nil {
		return err
	}
	wanted = slices.Concat(v.showing(found, openings, wanted), wanted, relays)
	// What other parts have mounted in the workspace goes with an opening that holds it.
	for _, former := range v.opened {
		if former.Writable && within(former.Path, v.workspace) && !slices.ContainsFunc(openings, func(each covers.Cover) bool { return each.Path == former.Path }) {
			v.box.Retire()
		}
	}
	v.opened = openings
	if err := v.covers.Follow(wanted); err != nil {
		return protocol.Errorf(protocol.SandboxUnavailable, "nothing was run, because the sandbox could not hide your credentials or apply your grants: %v. "+
			"If that lasts, run `wsl --update`, since it needs Linux 5.12 or later", err)
	}
	v.found, v.basis = found, basis
	v.sound.Store(true)
	return nil
}

// hiding gives the covers that keep the secrets out of sight.
func (v *view) hiding(hidden []secret, variables []string) (all []covers.Cover, _ error) {
	for _, each := range v.facades {
		entries, err := each.follow(hidden)
		if err != nil {
			return nil, err
		}
		all = append(all, entries...)
	}
	zones := v.box.Layout.Zones()
	for _, each := range hidden {
		if slices.ContainsFunc(hidden, func(outer secret) bool { return outer.Path != each.Path && within(outer.Path, each.Path) }) {
			continue
		}
		source, err := v.decoys.standInFor(each, variables)
		if err != nil {
			return nil, err
		} else if source == "" {
			continue
		}
		all = append(all, covers.Cover{Mount: keeper.Mount{Kind: keeper.Stored, Path: each.Path, Source: source}, Over: covers.Identify(each.Path)})
		// A mount point cannot be renamed, so no command can move a credential to where it is not looked for.
		for above := filepath.Dir(each.Path); above != "/" && v.writable(filepath.Dir(above)) && v.box.Mode != protocol.ReadOnly; above = filepath.Dir(above) {
			if !zones.Hold(above) {
				all = append(all, covers.Cover{Mount: keeper.Mount{Kind: keeper.Open, Path: above, Writable: true}, Over: covers.Identify(above)})
			}
		}
	}
	return all, nil
}
