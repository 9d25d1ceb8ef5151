package sandbox

import (
	"io"
	"math"
	"os"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/files"
)

// witnesses remembers what a plan was made from, so that each call can cheaply check that it still
// holds. A bind mount does not follow its path: when git replaces .git/config from outside, the
// protection goes with the old file, and a workspace that is renamed away stays writable.
type witnesses struct{ paths []witness }

type witness struct {
	path     string
	held     int // keeps the inode's number from being given to another file; -1 if there was none
	seen     identity
	contents bool
}

type identity struct {
	device, inode uint64
	changed       unix.Timespec
}

func identify(stat *unix.Stat_t, contents bool) identity {
	id := identity{device: stat.Dev, inode: stat.Ino}
	if contents {
		id.changed = stat.Ctim
	}
	return id
}

// real gives the real path of a file, or "" if there is none, and from now on watches which file
// the path names. With contents, it also watches what is in it.
func (w *witnesses) real(path string, contents bool) (realPath string, isFolder bool) {
	noted := witness{path: path, held: -1, contents: contents}
	defer func() { w.paths = append(w.paths, noted) }()
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return "", false
	}
	var stat unix.Stat_t
	_ = unix.Fstat(fd, &stat)
	noted.held, noted.seen = fd, identify(&stat, contents)
	realPath, _ = os.Readlink(files.DescriptorPath(fd))
	return realPath, stat.Mode&unix.S_IFMT == unix.S_IFDIR
}

// folder is real for a path that counts only if it is a folder.
func (w *witnesses) folder(path string) string {
	if realPath, isFolder := w.real(path, false); isFolder {
		return realPath
	}
	return ""
}

// hold reports whether every path still names what it did.
func (w *witnesses) hold() bool {
	for _, noted := range w.paths {
		var stat unix.Stat_t
		exists := unix.Stat(noted.path, &stat) == nil
		if exists != (noted.held >= 0) || exists && identify(&stat, noted.contents) != noted.seen {
			return false
		}
	}
	return true
}

func (w *witnesses) release() {
	for _, noted := range w.paths {
		if noted.held >= 0 {
			_ = unix.Close(noted.held)
		}
	}
}

// mountWatch notices when the distro's mounts change. A mount that is made later reaches a sandbox
// as it is, writable.
type mountWatch struct {
	info *os.File
	seen MountTable
}

// table gives the distro's mounts, and from now on watches them.
func (w *mountWatch) table() (MountTable, error) {
	if w.info == nil {
		fd, err := unix.Open("/proc/self/mountinfo", unix.O_RDONLY|unix.O_CLOEXEC, 0)
		if err != nil {
			return nil, err
		}
		w.info = os.NewFile(uintptr(fd), "mountinfo")
	}
	text, err := io.ReadAll(io.NewSectionReader(w.info, 0, math.MaxInt64))
	return ParseMountTable(string(text)), err
}

// holds reports whether the mounts that matter to a layout are as they were. It reports a change
// only once.
func (w *mountWatch) holds(layout *Layout) bool {
	changed := []unix.PollFd{{Fd: int32(w.info.Fd()), Events: unix.POLLPRI}}
	if ready, err := unix.Poll(changed, 0); ready == 0 && err == nil {
		return true
	}
	table, err := w.table()
	return err == nil && slices.Equal(w.seen, layout.thatMatter(table))
}

// thatMatter leaves out the mounts that come and go all the time and open nothing: those of
// containers, which are hidden or closed to the user, and the read-only ones of snaps.
func (l *Layout) thatMatter(table MountTable) MountTable {
	return slices.DeleteFunc(slices.Clone(table), func(m Mounted) bool {
		return l.Replaces(m.Point) && !m.Drive || m.ReadOnly && !l.around(m.Point).writable || unix.Access(m.Point, unix.F_OK) != nil
	})
}
