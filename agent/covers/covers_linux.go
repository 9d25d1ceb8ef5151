// Package covers keeps a changing set of mounts in a running sandbox.
package covers

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
)

// Cover is a mount that a sandbox should have.
type Cover struct {
	keeper.Mount
	// Over identifies what lies under it. Replacing a file takes the mounts off it, so when this changes
	// the mount is made again.
	Over string
}

// Identify gives the Over of what is at a real path. A new file often gets the inode of the one that it
// replaces, so its birth counts too, or where that is unknown, a file's last change.
// It is empty if nothing can be found there.
func Identify(path string) string {
	var stat unix.Statx_t
	if unix.Statx(unix.AT_FDCWD, path, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_BASIC_STATS|unix.STATX_BTIME, &stat) != nil {
		return ""
	}
	if stat.Mask&unix.STATX_BTIME == 0 && stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		stat.Btime = stat.Ctime
	}
	return fmt.Sprint(stat.Dev_major, stat.Dev_minor, stat.Ino, stat.Btime)
}

// Set is the covers that one concern has in one sandbox. It is not for concurrent use.
type Set struct {
	Box   *sandbox.Box
	made  map[string][]layer // the latest last
	count int
}

type layer struct {
	source, over string
	mounted      *keeper.Mounted
	number       int
}

// Follow makes the sandbox have just these covers. Of two at one path, the first counts. New ones come
// before old ones go, so that nothing which stays hidden shows in between.
func (s *Set) Follow(wanted []Cover) error {
	if s.made == nil {
		s.made = map[string][]layer{}
	}
	slices.SortStableFunc(wanted, func(a, b Cover) int { return cmp.Compare(a.Path, b.Path) })
	wanted = slices.CompactFunc(wanted, func(a, b Cover) bool { return a.Path == b.Path })
	overs := make(map[string]string, len(wanted))
	for i, cover := range wanted {
		// A new mount takes along, or covers, those that were below it, so they are laid anew.
		for above := filepath.Dir(cover.Path); above != "/"; above = filepath.Dir(above) {
			wanted[i].Over += overs[above]
		}
		overs[cover.Path] = " under " + cover.Path + cover.Over
	}
	if err := s.lay(wanted); err != nil {
		return err
	}
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(s.made))) {
		if overs[path] == "" {
			if err := s.remove(path); err != nil {
				return err
			}
		}
	}
	return s.lay(wanted) // those that went with a mount above them
}

// lay makes the covers that are not in place.
func (s *Set) lay(wanted []Cover) error {
	var fresh []Cover
	var mounts []keeper.Mount
	for _, cover := range wanted {
		if old := s.made[cover.Path]; len(old) == 0 || old[len(old)-1].source != cover.Source || old[len(old)-1].over != cover.Over {
			fresh, mounts = append(fresh, cover), append(mounts, cover.Mount)
		}
	}
	mounted, err := s.Box.Mount(mounts...)
	for i, each := range mounted {
		if cover := fresh[i]; each != nil {
			s.count++
			s.made[cover.Path] = append(s.made[cover.Path], layer{cover.Source, cover.Over, each, s.count})
		}
	}
	return err
}

func (s *Set) remove(path string) error {
	for _, gone := range slices.Backward(s.made[path]) {
		if err := gone.mounted.Remove(); err != nil {
			return err
		}
		for below, layers := range s.made {
			for len(layers) > 0 && strings.HasPrefix(below, path+"/") && layers[len(layers)-1].number > gone.number {
				layers[len(layers)-1].mounted.Forget()
				layers = layers[:len(layers)-1]
			}
			s.made[below] = layers
		}
	}
	delete(s.made, path)
	s.removePoint(path)
	return nil
}

// removePoint takes out of the sandbox's own temp space the empty file or folder that a mount stood on,
// which would pass for the real one.
func (s *Set) removePoint(path string) {
	if source := s.Box.Layout.Source(path); source != "" && source != path {
		if info, err := os.Lstat(source); err == nil && (info.IsDir() || info.Size() == 0) {
			_ = os.Remove(source)
		}
	}
}

// Release leaves the covers in place for good.
func (s *Set) Release() {
	for _, layers := range s.made {
		for _, each := range layers {
			each.mounted.Forget()
		}
	}
	clear(s.made)
}
