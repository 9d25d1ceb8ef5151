package sandbox

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// Each protected repository costs four mounts, and bwrap slows with the square of their number.
	maxRepositories = 100
	// A scan is repeated once this many times its own duration have passed: at once on a Linux disk,
	// and every few seconds on a drive.
	scanThrift = 100
	// madeGrace is how long a repository that a command made stays the commands' own.
	madeGrace = 24 * time.Hour
)

// repositoryWatch finds the repositories at root and in its direct subfolders. Deeper ones are
// mostly a build's downloads, which must stay removable.
type repositoryWatch struct {
	root    string
	planned []string // the git folders that the sandbox was planned with

	latest []string
	links  uint64 // a folder has a link for each subfolder, so a new one is noticed at once
	due    time.Time
}

func linksOf(folder string) uint64 {
	var stat unix.Stat_t
	_ = unix.Stat(folder, &stat)
	return uint64(stat.Nlink) //nolint:unconvert // it is narrower on arm64
}

// birthOf describes a file, and is zero for one that is not there.
func birthOf(path string) (stat unix.Statx_t) {
	_ = unix.Statx(unix.AT_FDCWD, path, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_TYPE|unix.STATX_INO|unix.STATX_BTIME, &stat)
	return stat
}

func (w *repositoryWatch) scan() []string {
	began := time.Now()
	w.links, w.latest = linksOf(w.root), nil
	born := map[string]int64{}
	look := func(folder string) {
		gitDir := filepath.Join(w.root, folder, ".git")
		if stat := birthOf(gitDir); stat.Mode&unix.S_IFMT == unix.S_IFDIR {
			w.latest, born[gitDir] = append(w.latest, gitDir), stat.Btime.Sec
		}
	}
	entries, _ := os.ReadDir(w.root)
	for _, entry := range entries {
		if entry.IsDir() {
			look(entry.Name())
		}
	}
	if len(w.latest) > maxRepositories {
		// The oldest count, so that a command cannot crowd one out with new ones.
		slices.SortStableFunc(w.latest, func(a, b string) int { return cmp.Compare(born[a], born[b]) })
		w.latest = w.latest[:maxRepositories]
		slices.Sort(w.latest)
	}
	look(".")
	w.due = time.Now().Add(scanThrift * time.Since(began))
	return w.latest
}

func (w *repositoryWatch) holds() bool {
	if linksOf(w.root) != w.links || time.Now().After(w.due) {
		w.scan()
	}
	return slices.Equal(w.planned, w.latest)
}

// madeRepositories is the folder that records which repositories a workspace's commands have made.
// Those are not protected: a command could have set them up in any way, and the next must be able
// to configure and remove them.
type madeRepositories string

func (m madeRepositories) record(gitDir string) string {
	stat := birthOf(gitDir)
	return filepath.Join(string(m), fmt.Sprintf("made-%.12x", sha256.Sum256(fmt.Append(nil, gitDir, stat.Ino, stat.Btime))))
}

func (m madeRepositories) has(gitDir string) bool {
	info, err := os.Stat(m.record(gitDir))
	return err == nil && time.Since(info.ModTime()) < madeGrace
}

// noteMadeRepositories is called when a command has ended.
func (p *plan) noteMadeRepositories() {
	if p.guardsHold() {
		return
	}
	for _, watch := range p.repositories {
		for _, gitDir := range watch.scan() {
			if !slices.Contains(watch.planned, gitDir) {
				_ = os.WriteFile(p.made.record(gitDir), nil, 0o600) // without it, the repository is only protected
			}
		}
	}
}
