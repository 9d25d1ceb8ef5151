package warden

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/files"
	"github.com/gangway-wsl/gangway/agent/sandbox/filter"
	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
	"github.com/gangway-wsl/gangway/agent/sandbox/survey"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// mounts are the places of a sandbox that are shown through the filter.
type mounts struct {
	byID   map[fileID]*place
	byPath map[string]*place // a command may have moved it since
	queued []*place

	server *filter.Server
	source string
	noFUSE error
}

func newMounts() mounts { return mounts{byID: map[fileID]*place{}, byPath: map[string]*place{}} }

type fileID struct{ device, inode uint64 }

func idOf(stat *unix.Stat_t) fileID { return fileID{stat.Dev, stat.Ino} }

type placeKind int

const (
	gitFolder placeKind = iota
	runnableFolder
	runnableFile
	wholeDrive
)

// place is one mount of the filter, and its policy.
type place struct {
	filter.Place
	warden *warden
	kind   placeKind
	id     fileID
	held   *os.File // keeps the id from going to another file

	path    string
	name    string // in the filter
	mounted *keeper.Mounted
}

// isServed reports whether Windows, or some program, keeps a folder.
func isServed(folder string) bool {
	var system unix.Statfs_t
	return unix.Statfs(folder, &system) == nil && (system.Type == unix.V9FS_MAGIC || system.Type == unix.FUSE_SUPER_MAGIC)
}

// openReal is files.OpenReal, even if a command has closed a folder on the way.
func openReal(file string) (opened *os.File, err error) {
	err = survey.Force(file, func() (err error) {
		opened, err = files.OpenReal(unix.AT_FDCWD, file)
		return err
	})
	return opened, err
}

func lstat(file string) (stat unix.Stat_t, exists bool) {
	err := survey.Force(file, func() error { return unix.Lstat(file, &stat) })
	return stat, err == nil
}

// where gives the place's path as it is now.
func (p *place) where() (now string) {
	if raw, err := p.Folder.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { now, _ = os.Readlink(files.DescriptorPath(int(fd))) })
	}
	return path.Join("/", now, p.File)
}

// placeAround gives the innermost place that a path is or lies in.
func (w *warden) placeAround(file string) *place {
	for ; file != "/"; file = path.Dir(file) {
		if p := w.byPath[file]; p != nil {
			if stat, _ := lstat(file); idOf(&stat) == p.id {
				return p
			}
		}
	}
	return nil
}

// placeOf gives the place that is mounted on a file, wherever that has been moved.
func (w *warden) placeOf(file string, stat *unix.Stat_t) *place {
	p := w.byID[idOf(stat)]
	if p == nil || p.where() != file {
		return nil
	}
	if w.byPath[p.path] == p {
		delete(w.byPath, p.path)
	}
	p.path, w.byPath[file] = file, p
	return p
}

// cover queues a mount of the filter, unless the file has one or has gone.
func (w *warden) cover(file string, kind placeKind) {
	held, err := openReal(file)
	if err != nil {
		if errors.Is(err, unix.EMFILE) || errors.Is(err, unix.ENFILE) || errors.Is(err, unix.ENOMEM) {
			w.failure = fmt.Errorf("opening %s: %w", file, err)
		}
		return
	}
	var stat unix.Stat_t
	_ = unix.Fstat(int(held.Fd()), &stat)
	p := &place{Place: filter.Place{Folder: held}, warden: w, kind: kind, id: idOf(&stat), held: held, path: file}
	if kind == runnableFile {
		p.File = path.Base(file)
		p.Folder, err = openReal(path.Dir(file))
	}
	if p.Policy = p; err != nil || w.placeOf(file, &stat) != nil || (kind == runnableFile) == (stat.Mode&unix.S_IFMT == unix.S_IFDIR) {
		p.release()
		return
	}
	if kind == wholeDrive || kind == runnableFolder {
		w.splitsCheckouts.Store(true)
	}
	w.byID[p.id], w.byPath[file], w.queued = p, p, append(w.queued, p)
}

func (p *place) release() {
	p.mounted.Forget()
	_, _ = p.held.Close(), p.Folder.Close()
}

// uncover takes a place's mount away.
func (w *warden) uncover(p *place) {
	if w.byPath[p.path] == p {
		delete(w.byPath, p.path)
	}
	if w.byID[p.id] == p {
		delete(w.byID, p.id)
	}
	w.queued = slices.DeleteFunc(w.queued, func(other *place) bool { return other == p })
	_ = p.mounted.Remove() // one that stays only answers that its file is stale
	if p.name != "" {
		// A process may still have it open, so its files are closed when the filter has forgotten it.
		w.server.Drop(p.name)
		return
	}
	p.release()
}

// mountQueued makes the mounts that are due. Without FUSE they are read-only.
func (w *warden) mountQueued() error {
	if len(w.queued) == 0 || !w.running || w.failure != nil {
		return w.failure
	}
	w.dropDeleted()
	w.serve()
	due := w.queued
	w.queued = nil
	slices.SortFunc(due, func(a, b *place) int { return cmp.Compare(a.path, b.path) })
	for _, p := range due {
		if p.kind == wholeDrive && w.noFUSE != nil {
			w.failure = fmt.Errorf("a folder on a drive needs FUSE (%w); as root, run chmod 666 /dev/fuse, or move the project into the distro", w.noFUSE)
			return w.failure
		}
	}
	for batch := range slices.Chunk(due, keeper.MaxBatch) {
		if w.mountAll(batch) == nil {
			continue
		}
		// The user may have just removed or replaced one, which must not fail the rest.
		for _, p := range batch {
			if err := w.mountAll([]*place{p}); err != nil && w.placeAround(p.path) == p {
				w.failure = err
			}
		}
	}
	return w.failure
}

func (w *warden) mountAll(batch []*place) (err error) {
	wanted := make([]keeper.Mount, len(batch))
	for i, p := range batch {
		if wanted[i] = (keeper.Mount{Kind: keeper.Open, Path: p.path}); w.server == nil {
			continue
		}
		if p.name == "" {
			if p.name, err = w.server.Show(&p.Place); err != nil {
				return err
			}
		}
		wanted[i] = keeper.Mount{Kind: keeper.Stored, Path: p.path, Source: w.source + "/" + p.name, Writable: true}
	}
	made, err := w.box.Mount(wanted...)
	for i, mounted := range made {
		if batch[i].mounted = mounted; mounted == nil { // it has been moved, and the survey will tell where to
			w.uncover(batch[i])
		}
	}
	return err
}

func (w *warden) serve() {
	if w.server != nil || w.noFUSE != nil {
		return
	}
	var device *os.File
	if w.source, device, w.noFUSE = w.box.Keeper.NewFUSE(); w.noFUSE == nil {
		w.server, w.noFUSE = filter.Serve(device)
	}
	if w.noFUSE != nil {
		w.note(protocol.NoteSandbox, "FUSE is not available (%v), so git's folders are read-only to confined commands, and git cannot commit. "+
			"As root, run: chmod 666 /dev/fuse", w.noFUSE)
	}
}

func (w *warden) dropDeleted() {
	for _, p := range w.byID {
		var stat unix.Stat_t
		if p.mounted != nil && p.kind != runnableFile && unix.Fstat(int(p.held.Fd()), &stat) == nil && stat.Nlink == 0 {
			w.uncover(p)
		}
	}
}

func (w *warden) forgetPlaces() {
	for _, p := range w.byID {
		p.release()
	}
}
