package files

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"time"

	"golang.org/x/sys/unix"
)

// staging is the private sibling in which a file's next content is prepared.
//
// Its name follows from the file's, and its writer holds a lock on it. So Gangway's writers of one
// file take turns, in whichever processes they are, and a staging file that nobody has locked is
// litter from one that died.
type staging struct {
	at        *place
	name      string
	fd        int
	published bool
	unflushed int
}

// flushAfterBytes has the disk take a long file while the rest of it comes, and not all at the fsync.
const flushAfterBytes = 2 << 20

// turnEnded cuts short the pause of one writer that waits in this process. It is only a hint: that
// writer may be waiting for another file.
var turnEnded = make(chan struct{})

func stagingName(target string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(target))
	return fmt.Sprintf(".gangway-%016x.tmp", hash.Sum64())
}

// stage waits for its turn, and gives an empty staging file.
func stage(ctx context.Context, at *place) (*staging, error) {
	s := &staging{at: at, name: stagingName(at.name)}
	for {
		var err error
		s.fd, err = unix.Openat(at.folder, s.name, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o600)
		switch {
		case errors.Is(err, unix.EEXIST):
			if err := clearStaging(ctx, at); err != nil {
				return nil, err
			}
		case err != nil:
			return nil, err
		case claim(at.folder, s.name, s.fd):
			return s, nil
		default:
			_ = unix.Close(s.fd) // another writer took it for litter before it was locked
		}
	}
}

// claim locks an open staging file, and reports whether the lock was free and the file still has
// its name. On a file system without locks, that is all that can be checked.
func claim(folder int, name string, fd int) bool {
	if errors.Is(unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
		return false
	}
	var held, named unix.Stat_t
	return unix.Fstat(fd, &held) == nil && unix.Fstatat(folder, name, &named, unix.AT_SYMLINK_NOFOLLOW) == nil &&
		held.Ino == named.Ino
}

// clearStaging returns once the place has no staging file: its writer has finished, or was dead.
func clearStaging(ctx context.Context, at *place) error {
	name := stagingName(at.name)
	for pause := 100 * time.Microsecond; ; pause = min(2*pause, 10*time.Millisecond) {
		fd, err := unix.Openat(at.folder, name, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
		if errors.Is(err, unix.ENOENT) {
			return nil
		}
		// What cannot be opened is not one of ours.
		litter := errors.Is(err, unix.ELOOP) || errors.Is(err, unix.ENXIO) || err == nil && claim(at.folder, name, fd)
		if litter {
			err = unix.Unlinkat(at.folder, name, 0)
		}
		if fd >= 0 {
			_ = unix.Close(fd)
		}
		if litter || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-turnEnded:
		case <-time.After(pause):
		}
	}
}

func (s *staging) Write(data []byte) (int, error) {
	written := 0
	for written < len(data) {
		n, err := unix.Write(s.fd, data[written:])
		if err != nil {
			return written, err
		}
		written += n
	}
	if s.unflushed += written; s.unflushed >= flushAfterBytes {
		s.unflushed = 0
		_ = unix.SyncFileRange(s.fd, 0, 0, unix.SYNC_FILE_RANGE_WRITE) // it only starts the writing, and fsync reports any failure
	}
	return written, nil
}

// close ends the writer's turn, and removes the file unless it was published.
func (s *staging) close() {
	if s.fd < 0 {
		return
	}
	if !s.published {
		_ = unix.Unlinkat(s.at.folder, s.name, 0)
	}
	_ = unix.Close(s.fd)
	s.fd = -1
	select {
	case turnEnded <- struct{}{}:
	default:
	}
}

// replace publishes the file over whatever is there.
func (s *staging) replace() error {
	err := unix.Renameat(s.at.folder, s.name, s.at.folder, s.at.name)
	s.published = err == nil
	return err
}

// create publishes the file unless its name is taken, by the strongest means that the file system
// allows. A taken name gives EEXIST.
func (s *staging) create() error {
	folder := s.at.folder
	err := unix.Renameat2(folder, s.name, folder, s.at.name, unix.RENAME_NOREPLACE)
	if !isRefused(err) {
		s.published = err == nil
		return err
	}
	if err = unix.Linkat(folder, s.name, folder, s.at.name, 0); err == nil {
		s.published = true
		return unix.Unlinkat(folder, s.name, 0)
	}
	if !isRefused(err) {
		return err
	}
	taken, err := s.at.occupant()
	if err != nil {
		return err
	}
	if taken != nil {
		return unix.EEXIST
	}
	return s.replace()
}
