package keeper

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/files"
	"github.com/gangway-wsl/gangway/agent/parcel"
	"github.com/gangway-wsl/gangway/agent/wire"
)

// Kind says what a Mount puts at its path.
type Kind int

const (
	// Show puts the distro's own folder, file or socket at Source there. That covers any mount
	// which the sandbox had below the path.
	Show Kind = iota
	// Open puts there what the sandbox already shows, with the mounts below it as they are. Only
	// Writable changes.
	Open
	// Stored puts there a file system that the keeper has made, or the part of it at Source.
	Stored
	// Carry puts there what the sandbox showed there, unchanged, before any Mount of the same call.
	Carry
)

// Mount is one change to a running sandbox. Path and Source are real paths: no link is followed.
type Mount struct {
	Kind     Kind
	Path     string
	Source   string
	Writable bool
	// MakePoint makes Path if it is missing, even in a read-only folder. It is for the folders that
	// are the sandbox's own. Without it, a Mount whose Path is missing is left out.
	MakePoint bool
}

// Mounted is a mount that has been made. It is nil for one that was left out.
type Mounted struct {
	keeper        *Keeper
	sandbox, root *os.File
}

// MaxBatch is the most mounts that are made in one step. A Carry looks back only within its step.
const MaxBatch = parcel.MaxDescriptors

// Mount changes the sandbox that has the mount namespace, in order. It gives one Mounted for each.
func (k *Keeper) Mount(sandbox *os.File, mounts []Mount) (all []*Mounted, err error) {
	for batch := range slices.Chunk(mounts, MaxBatch) {
		made, roots, err := mountTask.Do(k, batch, sandbox)
		if err != nil {
			return all, err
		}
		for _, isMade := range made {
			var mounted *Mounted
			if isMade {
				mounted, roots = &Mounted{k, sandbox, roots[0]}, roots[1:]
			}
			all = append(all, mounted)
		}
	}
	return all, nil
}

// Remove takes a mount away, with all below it. A process keeps what it has already opened there.
func (m *Mounted) Remove() error {
	if m == nil {
		return nil
	}
	defer m.Forget()
	_, _, err := unmountTask.Do(m.keeper, wire.None{}, m.sandbox, m.root)
	if errors.Is(err, unix.EINVAL) || errors.Is(err, os.ErrClosed) { // it went with its path, or with the sandbox
		return nil
	}
	return err
}

// Forget leaves a mount in place for good.
func (m *Mounted) Forget() {
	if m != nil {
		_ = m.root.Close()
	}
}

var unmountTask = Define("unmount", func(none wire.None, given []*os.File) (wire.None, []*os.File, error) {
	return none, nil, onOwnThread(func() error {
		descriptors, err := os.Open("/proc/self/fd") // the sandbox's /proc does not show the keeper
		if err != nil {
			return err
		}
		defer descriptors.Close()
		if err := errors.Join(enter(given[0]), descriptors.Chdir()); err != nil {
			return err
		}
		return unix.Unmount(strconv.Itoa(int(given[1].Fd())), unix.MNT_DETACH)
	})
})

var mountTask = Define("mount", func(mounts []Mount, given []*os.File) (made []bool, roots []*os.File, err error) {
	err = withStore(func() error {
		places := mounter{sandbox: given[0]}
		if slices.ContainsFunc(mounts, func(m Mount) bool { return m.Kind == Show }) {
			if places.distro, err = copyDistro(); err != nil {
				return err
			}
			defer places.distro.Close()
		}
		places.carried, err = carry(given[0], mounts)
		defer func() { closeAll(slices.Collect(maps.Values(places.carried))) }()
		if err != nil {
			return err
		}
		for _, m := range mounts {
			root, err := places.mount(m)
			if err != nil {
				return fmt.Errorf("mounting %s: %w", m.Path, err)
			}
			if made = append(made, root != nil); root != nil {
				roots = append(roots, root)
			}
		}
		return nil
	})
	return made, roots, err
})

// mounter moves its thread between the namespaces that a mount is copied from and put into.
type mounter struct {
	sandbox, distro *os.File
	carried         map[string]*os.File
}

// carry copies what each Carry shows. One whose path has gone is left out.
func carry(sandbox *os.File, mounts []Mount) (map[string]*os.File, error) {
	carried := map[string]*os.File{}
	for _, m := range mounts {
		if m.Kind != Carry {
			continue
		}
		if err := enter(sandbox); err != nil {
			return carried, err
		}
		original, err := files.OpenReal(unix.AT_FDCWD, m.Path)
		if err != nil {
			continue
		}
		fd, err := unix.OpenTree(int(original.Fd()), "", unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_EMPTY_PATH|unix.AT_RECURSIVE)
		if err = errors.Join(err, original.Close()); err != nil {
			return carried, err
		}
		carried[m.Path] = os.NewFile(uintptr(fd), "mount")
	}
	return carried, nil
}

func (n mounter) mount(m Mount) (_ *os.File, err error) {
	if m.Kind == Carry && n.carried[m.Path] == nil {
		return nil, nil
	}
	if err := enter(n.sandbox); err != nil {
		return nil, err
	}
	point, err := files.OpenReal(unix.AT_FDCWD, m.Path)
	// What the keeper cannot reach, no command can.
	if missing := errors.Is(err, unix.ENOENT) || errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.EACCES); missing && !m.MakePoint {
		return nil, nil
	} else if err != nil && !missing {
		return nil, err
	}
	defer func() { _ = point.Close() }()
	tree, err := n.copy(m, point)
	if err != nil {
		return nil, err
	}
	if err = enter(n.sandbox); err == nil && point == nil {
		point, err = makePoint(m.Path, isFolder(tree))
	}
	if err == nil {
		err = unix.MoveMount(int(tree.Fd()), "", int(point.Fd()), "", unix.MOVE_MOUNT_F_EMPTY_PATH|unix.MOVE_MOUNT_T_EMPTY_PATH)
	}
	if err != nil {
		return nil, errors.Join(err, tree.Close())
	}
	return tree, nil
}

// copy gives what a Mount shows, as a mount that is attached nowhere.
func (n mounter) copy(m Mount, point *os.File) (*os.File, error) {
	from := store.namespace
	switch m.Kind {
	case Open:
		return copyTree(point, m.Writable)
	case Carry:
		defer delete(n.carried, m.Path)
		return n.carried[m.Path], nil
	case Show:
		from = n.distro
	case Stored:
	}
	if err := enter(from); err != nil {
		return nil, err
	}
	original, err := files.OpenReal(unix.AT_FDCWD, m.Source)
	if err != nil {
		return nil, err
	}
	defer original.Close()
	return copyTree(original, m.Writable)
}

func copyTree(original *os.File, writable bool) (*os.File, error) {
	fd, err := unix.OpenTree(int(original.Fd()), "", unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_EMPTY_PATH|unix.AT_RECURSIVE)
	if err != nil {
		return nil, err
	}
	tree := os.NewFile(uintptr(fd), "mount")
	all := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_NOSUID, Propagation: unix.MS_PRIVATE}
	if !writable {
		all.Attr_set |= unix.MOUNT_ATTR_RDONLY
	}
	if err = unix.MountSetattr(fd, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE, &all); err == nil && writable {
		err = unix.MountSetattr(fd, "", unix.AT_EMPTY_PATH, &unix.MountAttr{Attr_clr: unix.MOUNT_ATTR_RDONLY})
	}
	if err != nil {
		return nil, errors.Join(err, tree.Close())
	}
	return tree, nil
}

// makePoint makes a mount point through a writable copy of the nearest folder that exists.
func makePoint(point string, folder bool) (*os.File, error) {
	parent, err := files.OpenReal(unix.AT_FDCWD, path.Dir(point))
	if errors.Is(err, unix.ENOENT) {
		parent, err = makePoint(path.Dir(point), true)
	}
	if err != nil {
		return nil, err
	}
	defer parent.Close()
	writable, err := copyTree(parent, true)
	if err != nil {
		return nil, err
	}
	defer writable.Close()
	if folder {
		err = unix.Mkdirat(int(writable.Fd()), path.Base(point), 0o700)
	} else {
		err = unix.Mknodat(int(writable.Fd()), path.Base(point), unix.S_IFREG|0o600, 0)
	}
	if err != nil {
		return nil, err
	}
	return files.OpenReal(int(parent.Fd()), path.Base(point))
}

func isFolder(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.IsDir()
}
