package files

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Resolve follows the links in an absolute path. Whatever does not exist yet, a dangling link
// included, is kept as written.
func Resolve(path string) (string, error) {
	existing, missing, err := splitExisting(path)
	return filepath.Join(existing, missing), explain(path, err)
}

// splitExisting gives the real path of the longest part of path that exists, and the rest.
func splitExisting(path string) (existing, missing string, err error) {
	for {
		existing, err = realPathOf(path)
		if !errors.Is(err, unix.ENOENT) || path == "/" {
			return existing, missing, err
		}
		path, missing = filepath.Dir(path), filepath.Join(filepath.Base(path), missing)
	}
}

func realPathOf(path string) (string, error) {
	// Most paths have no link, and the kernel can tell that in one step, however deep they are.
	if err := checkReal(path); err == nil || errors.Is(err, unix.ENOENT) {
		return filepath.Clean(path), err
	}
	// It is asked again because it names a loop or a file in the way by errno.
	if err := unix.Access(path, unix.F_OK); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Stat describes a file. An absent one is no error.
func Stat(path string, request ops.StatRequest) (ops.StatReply, error) {
	flags := 0
	if request.NoFollow {
		flags = unix.AT_SYMLINK_NOFOLLOW
	}
	var stat unix.Stat_t
	if err := unix.Fstatat(unix.AT_FDCWD, path, &stat, flags); err != nil {
		if isAbsent(err) {
			return ops.StatReply{}, nil
		}
		return ops.StatReply{}, explain(path, err)
	}
	outlastTick(&stat)
	return ops.StatReply{Type: typeOf(&stat), Size: stat.Size, Version: versionOf(&stat)}, nil
}

func typeOf(stat *unix.Stat_t) protocol.FileType {
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		return protocol.File
	case unix.S_IFDIR:
		return protocol.Directory
	case unix.S_IFLNK:
		return protocol.Symlink
	default:
		return protocol.Other
	}
}

// List describes a folder's entries, in the order of their names' bytes.
func List(path string) (ops.Listing, error) {
	realPath, err := Resolve(path)
	if err != nil {
		return ops.Listing{}, err
	}
	fd, err := unix.Open(realPath, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if errors.Is(err, unix.ENOTDIR) {
		return ops.Listing{}, protocol.Errorf(protocol.FSNotDirectory, "%s is not a folder", path)
	}
	if err != nil {
		return ops.Listing{}, explain(path, err)
	}
	folder := os.NewFile(uintptr(fd), path)
	defer folder.Close()
	names, err := folder.Readdirnames(0)
	if err != nil {
		return ops.Listing{}, explain(path, err)
	}
	slices.Sort(names)
	listing := describeAll(fd, realPath, names)
	listing.Entries = slices.DeleteFunc(listing.Entries, func(entry protocol.Entry) bool { return entry.Type == "" })
	return listing, nil
}

// describeAll shares a long listing out among threads. It gains most on a drive, where each entry
// is a trip to Windows.
func describeAll(folder int, folderPath string, names []string) ops.Listing {
	const namesPerThread, maxThreads = 250, 8
	entries := make(ops.Entries, len(names))
	var taken atomic.Int64
	var hasLinks atomic.Bool
	work := func() {
		for i := taken.Add(1) - 1; i < int64(len(names)); i = taken.Add(1) - 1 {
			var isLink bool
			if entries[i], isLink = describe(folder, folderPath, names[i]); isLink {
				hasLinks.Store(true)
			}
		}
	}
	var others sync.WaitGroup
	for range min(len(names)/namesPerThread, maxThreads, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return ops.Listing{RealPath: folderPath, Entries: entries, HasLinks: hasLinks.Load()}
}

// describe never fails: one entry that cannot be examined must not hide the rest of its folder. One
// that has gone meanwhile has no type.
func describe(folder int, folderPath, name string) (entry protocol.Entry, isLink bool) {
	entry = protocol.Entry{Name: name, Type: protocol.Other}
	var stat unix.Stat_t
	if err := unix.Fstatat(folder, name, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		if isAbsent(err) {
			entry.Type = ""
		}
		return entry, false
	}
	if isLink = typeOf(&stat) == protocol.Symlink; isLink {
		if unix.Fstatat(folder, name, &stat, 0) != nil {
			return entry, true
		}
		entry.RealPath, _ = filepath.EvalSymlinks(filepath.Join(folderPath, name))
	}
	entry.Type, entry.Size = typeOf(&stat), stat.Size
	return entry, isLink
}
