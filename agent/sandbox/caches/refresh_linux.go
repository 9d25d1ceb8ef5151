package caches

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/files"
	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
)

// enter has the overlays show what the user has changed: all of them, or the one that holds a file.
func (s *shelf) enter(file string) (leave func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.refresh(file) && file != "" && files.HasNoLink(file) {
		return nil
	}
	for _, o := range s.overlays {
		o.fresh = false
	}
	s.calls++
	return func() { go s.rest() }
}

// rest refreshes the overlays once nothing runs, so that the next command need not wait for that. They
// then have no names to forget, whatever the user changes meanwhile.
func (s *shelf) rest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls--
	if s.calls > 0 || slices.ContainsFunc(slices.Collect(maps.Values(s.views)), func(v *view) bool { return v.lingers }) {
		return
	}
	s.refresh("")
	for _, o := range s.overlays {
		o.fresh = true
	}
}

func (s *shelf) refresh(file string) (found bool) {
	for lower, o := range s.overlays {
		if o.failure != nil || file != "" && !sandbox.Within(lower, file) {
			continue
		}
		if found = true; o.bin != "" && (o.hasPrograms || !o.fresh) {
			o.hasPrograms = dropOutdated(o.Layers, o.bin)
		}
		if !o.fresh {
			o.Refresh()
		}
	}
	return found
}

// dropOutdated removes the programs that a command installed and the user has installed since, which
// would hide the user's for good. It reports whether there were any to look at.
func dropOutdated(layers keeper.Layers, bin string) (hasPrograms bool) {
	upper, err := os.OpenRoot(layers.Upper) // commands have made what is in there
	if err != nil {
		return false
	}
	defer upper.Close()
	entries, _ := fs.ReadDir(upper.FS(), bin)
	for _, entry := range entries {
		var users unix.Stat_t
		name := filepath.Join(bin, entry.Name())
		if info, err := upper.Lstat(name); err == nil && !info.IsDir() && unix.Lstat(filepath.Join(layers.Lower, name), &users) == nil &&
			users.Ctim.Nano() > info.Sys().(*syscall.Stat_t).Ctim.Nano() {
			_ = upper.Remove(name)
		}
	}
	return len(entries) > 0
}
