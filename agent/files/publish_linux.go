package files

import (
	"context"
	"errors"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// guard is what a mutation expects to find at its place.
type guard struct {
	kind    protocol.IntentKind
	version string
}

// mustExist is the guard of an edit before it has read the file.
const mustExist protocol.IntentKind = "mustExist"

// check gives the regular file that the mutation would replace, or nil if there is none.
func (g guard) check(at *place) (*unix.Stat_t, error) {
	found, err := at.occupant()
	if err != nil {
		return nil, err
	}
	if found != nil && typeOf(found) != protocol.File {
		// Links were followed, so one that is left dangles, and a plain write takes its place. Or it
		// leads through /proc to a pipe, which has no path.
		dangles := typeOf(found) == protocol.Symlink && unix.Fstatat(at.folder, at.name, found, 0) != nil
		if !dangles || g.kind == protocol.CreateIfAbsent {
			return nil, notRegular(at.path, found)
		}
		found = nil
	}
	switch {
	case g.kind == protocol.CreateIfAbsent && found != nil:
		return nil, notObserved(at.path)
	case g.kind == mustExist && found == nil:
		return nil, protocol.Errorf(protocol.FSStaleVersion, "%s does not exist, so it cannot be edited; check the path, or write the file", at.path)
	case g.kind == protocol.ReplaceIfVersion && (found == nil || versionOf(found) != g.version):
		return nil, stale(at.path)
	}
	return found, nil
}

// publish makes a staged file the real one, durably and in one step, and gives its version.
func (w *Writer) publish(ctx context.Context, staged *staging, expected guard) (version string, created bool, err error) {
	old, err := expected.check(staged.at)
	if err != nil {
		return "", false, err
	}
	if err := w.seal(staged, old); err != nil {
		return "", false, err
	}
	var sealed unix.Stat_t
	if err := errors.Join(unix.Fstat(staged.fd, &sealed), ctx.Err()); err != nil {
		return "", false, err
	}
	if old != nil {
		defer staged.at.holdOccupant()()
	}
	if err := commit(staged, expected); err != nil {
		return "", false, err
	}
	// Renaming changes the ctime, so the file is looked at again: by name, since a drive forgets an
	// open file that is renamed. If someone has already written to it, the version must not vouch
	// for their bytes.
	staged.close()
	published, err := staged.at.occupant()
	if err != nil || published == nil || published.Ino != sealed.Ino || published.Size != sealed.Size || published.Mtim != sealed.Mtim {
		published = &sealed
	}
	if err := staged.at.sync(); err != nil {
		return "", false, protocol.Errorf(protocol.FSIOError,
			"%s was written, but may not survive a power cut: syncing its folder failed: %v", staged.at.path, err)
	}
	return versionOf(published), old == nil, nil
}

// seal finishes a staged file and puts it on the disk.
func (w *Writer) seal(staged *staging, old *unix.Stat_t) error {
	var err error
	if old != nil {
		err = w.inherit(staged, old)
	} else {
		err = setMode(staged.fd, w.NewFileMode)
	}
	if err != nil {
		return err
	}
	stamp(staged.fd)
	return unix.Fsync(staged.fd)
}

// commit checks the guard once more, since syncing took a while, and renames straight after.
func commit(staged *staging, expected guard) error {
	if expected.kind == protocol.CreateIfAbsent {
		err := staged.create()
		if errors.Is(err, unix.EEXIST) {
			return notObserved(staged.at.path)
		}
		return err
	}
	if _, err := expected.check(staged.at); err != nil {
		return err
	}
	return staged.replace()
}
