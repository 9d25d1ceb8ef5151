package caches

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
	"github.com/gangway-wsl/gangway/agent/sandbox/repository"
	"github.com/gangway-wsl/gangway/agent/state"
)

const (
	// MaxBytes is the most that one workspace's commands keep in the caches.
	MaxBytes = 10 << 30
	// measureEvery spaces out the walks that add it up.
	measureEvery = 10 * time.Minute
)

// store holds what one workspace's commands have written. The kernel lets only one overlay use a folder,
// so each agent that works there at the same time has a store of its own.
type store struct {
	own    state.Folder
	folder string
	lock   *os.File // it holds the id of the boot while the store is in use
	due    time.Time
}

func openStore(own state.Folder, private string) (*store, error) {
	for slot := 0; ; slot++ {
		s := &store{own: own, folder: fmt.Sprintf("%s/caches-%d", private, slot)}
		var err error
		if s.lock, err = os.OpenFile(s.folder+".lock", os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o600); err != nil {
			return nil, err
		}
		if errors.Is(unix.Flock(int(s.lock.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
			_ = s.lock.Close()
			continue
		}
		// Overlays never wait for the disk, so after a crash a file may be incomplete.
		if last, _ := os.ReadFile(s.lock.Name()); len(last) > 0 && string(last) != state.ThisBoot() && last[0] != ' ' || s.isOutdated() {
			own.Discard(s.folder)
		}
		if _, err = s.lock.WriteAt([]byte(state.ThisBoot()), 0); err == nil {
			err = os.MkdirAll(s.folder, 0o700)
		}
		if info, absent := os.Stat(s.folder + currentMark); absent == nil {
			s.due = info.ModTime().Add(measureEvery)
		} else if s.due = time.Now().Add(measureEvery); err == nil {
			err = os.WriteFile(s.folder+currentMark, nil, 0o600)
		}
		if err != nil {
			return nil, errors.Join(err, s.lock.Close())
		}
		return s, nil
	}
}

func (s *store) close() {
	_, _ = s.lock.WriteAt([]byte{' '}, 0)
	_ = s.lock.Close()
}

// currentMark is in each store that is not to be emptied. It also tells when the store was last measured.
const currentMark = "/current"

func (s *store) isOutdated() bool { return unix.Access(s.folder+currentMark, unix.F_OK) != nil }

// layers gives the folders for an overlay on lower.
func (s *store) layers(lower string) (keeper.Layers, error) {
	name := fmt.Sprintf("%s/%s-%.6x", s.folder, filepath.Base(lower), sha256.Sum256([]byte(lower)))
	layers := keeper.Layers{Lower: lower, Upper: name, Work: name + ".work"}
	for _, folder := range []string{layers.Upper, layers.Work} {
		if err := os.Mkdir(folder, 0o700); err != nil && !os.IsExist(err) {
			return layers, err
		}
	}
	// The last overlay has left a mark here, with which the kernel refuses the next.
	_ = os.Chmod(layers.Work+"/work", 0o700)
	_ = os.Chmod(layers.Work+"/work/incompat", 0o700)
	_ = os.Chmod(layers.Work+"/work/incompat/volatile", 0o700)
	return layers, os.RemoveAll(layers.Work + "/work/incompat")
}

// fullMark is in a store that was measured and is over MaxBytes. It is on disk, since the agent may end before another command.
const fullMark = "/full"

// dropIfFull has a full store emptied before the next call, and reports that.
func (s *store) dropIfFull() bool {
	if unix.Unlink(s.folder+fullMark) != nil {
		s.measure()
		return false
	}
	_ = os.Remove(s.folder + currentMark)
	return true
}

// measure adds up the store in the background, if that is due.
func (s *store) measure() {
	if time.Now().Before(s.due) {
		return
	}
	s.due = time.Now().Add(measureEvery)
	go func() {
		var total int64
		_ = filepath.WalkDir(s.folder, func(_ string, entry fs.DirEntry, err error) error {
			if err == nil {
				if info, err := entry.Info(); err == nil {
					total += max(info.Size(), 512*info.Sys().(*syscall.Stat_t).Blocks)
				}
			}
			return nil
		})
		if total > MaxBytes {
			_ = os.WriteFile(s.folder+fullMark, nil, 0o600)
		} else {
			_ = os.Chtimes(s.folder+currentMark, time.Now(), time.Now())
		}
	}()
}

// Reset has every store of a workspace emptied before its next command.
func Reset(own state.Folder, workspace string) error {
	if workspace != "" {
		workspace, _ = repository.Follow("/", workspace)
	}
	private, _, err := own.Private(workspace)
	if err != nil {
		return err
	}
	stores, _ := filepath.Glob(private + "/caches-*[0-9]")
	for _, folder := range stores {
		if err := os.Remove(folder + currentMark); err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	return nil
}
