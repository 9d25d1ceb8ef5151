package files

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

const folderFlags = unix.O_RDONLY | unix.O_DIRECTORY | unix.O_CLOEXEC

// place is where a mutation lands. It holds the folder open, so nothing done to the path
// afterwards can send the write elsewhere.
type place struct {
	path     string // as the caller spells it
	realPath string
	folder   int
	missing  []string // the folders still to be made between folder and name
	name     string
	system   int64 // the type of its file system, once that has been asked
}

// locate finds the place of path, writing through links, and asks the fence about it.
func (w *Writer) locate(path string) (*place, error) {
	existing, missing, err := splitExisting(path)
	if err != nil {
		return nil, err
	}
	if missing == "" {
		existing, missing = filepath.Dir(existing), filepath.Base(existing)
	}
	if missing == "/" {
		missing = "."
	}
	folder, err := unix.Open(existing, folderFlags, 0)
	if err != nil {
		return nil, err
	}
	names := strings.Split(missing, "/")
	at := &place{path: path, realPath: filepath.Join(existing, missing), folder: folder, missing: names[:len(names)-1], name: names[len(names)-1]}
	at.takeStoredName()
	if w.Fence == nil {
		return at, nil
	}
	// A link may have been swapped in meanwhile, so the kernel is asked which folder this is.
	if existing, err = os.Readlink(DescriptorPath(folder)); err == nil {
		err = w.Fence(filepath.Join(existing, filepath.Dir(missing), at.name))
	}
	if err != nil {
		at.close()
		return nil, err
	}
	return at, nil
}

// takeStoredName is for a drive, where a file also answers to other letter cases and to an 8.3 alias. Renaming over
// it under such a name would rename it, and writers who spell it differently would not take turns.
func (p *place) takeStoredName() {
	if !p.isServed() {
		return
	}
	found, _ := p.occupant() // A failure comes again with the condition.
	if found == nil {
		return
	}
	folder, err := os.Open(DescriptorPath(p.folder))
	if err != nil {
		return
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	if slices.Contains(names, p.name) {
		return
	}
	for _, name := range names {
		var stat unix.Stat_t
		mayBe := strings.EqualFold(name, p.name) || strings.Contains(p.name, "~")
		if mayBe && unix.Fstatat(p.folder, name, &stat, unix.AT_SYMLINK_NOFOLLOW) == nil && stat.Ino == found.Ino {
			p.name, p.realPath = name, filepath.Join(filepath.Dir(p.realPath), name)
			return
		}
	}
}

func (p *place) close() { _ = unix.Close(p.folder) }

// occupant describes what is at the place now, or gives nil.
func (p *place) occupant() (*unix.Stat_t, error) {
	if len(p.missing) > 0 {
		return nil, nil
	}
	var stat unix.Stat_t
	if err := unix.Fstatat(p.folder, p.name, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		if isAbsent(err) {
			return nil, nil
		}
		return nil, err
	}
	return &stat, nil
}

func (p *place) fileSystem() int64 {
	var system unix.Statfs_t
	if p.system == 0 && unix.Fstatfs(p.folder, &system) == nil {
		p.system = system.Type
	}
	return p.system
}

// isServed reports whether another machine keeps the folder, as Windows does a drive's over 9p or virtiofs.
func (p *place) isServed() bool {
	return p.fileSystem() == unix.V9FS_MAGIC || p.fileSystem() == unix.FUSE_SUPER_MAGIC
}

// holdOccupant keeps the file at the place alive until release. Freeing its blocks can take as long
// as the rest of a write, and is then done while the caller already has the answer. That is only for
// a distro's own disk: on a drive or a network, a file that is held may refuse to be replaced.
func (p *place) holdOccupant() (release func()) {
	if p.fileSystem() == unix.EXT4_SUPER_MAGIC {
		if fd, err := unix.Openat(p.folder, p.name, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0); err == nil {
			return func() { go unix.Close(fd) }
		}
	}
	return func() {}
}

func (p *place) makeFolders() error {
	for _, name := range p.missing {
		if err := unix.Mkdirat(p.folder, name, 0o777); err != nil && !errors.Is(err, unix.EEXIST) {
			return err
		}
		if err := p.sync(); err != nil {
			return err
		}
		inner, err := unix.Openat(p.folder, name, folderFlags|unix.O_NOFOLLOW, 0)
		if err != nil {
			return err
		}
		p.close()
		p.folder = inner
	}
	p.missing = nil
	return nil
}

// sync makes the folder's entries survive a power cut, where its file system can.
func (p *place) sync() error {
	if err := unix.Fsync(p.folder); !isRefused(err) {
		return err
	}
	return nil
}
