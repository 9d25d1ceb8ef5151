package allowed

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/files"
	"github.com/gangway-wsl/gangway/agent/sandbox/gitconfig"
	"github.com/gangway-wsl/gangway/agent/witness"
)

// Remotes tells the git remotes that the user has set from those that a command has, by when each first
// appeared: a remote is the user's only if no confined work was going on in the workspace then.
//
// Several agents may serve one workspace, and one may die at work, so the record is a folder in the
// distro. It has an empty file for each remote that was judged, and a marker for each agent.
type Remotes struct {
	store, workspace string

	mu      sync.Mutex
	read    witness.Files
	users   []string
	marker  *os.File // locked while this agent lives, and says whether it is at work
	working int
}

const usersPrefix, commandsPrefix, markerPrefix = "user-", "command-", "agent-"

// NewRemotes follows the repository of a workspace. The store is a folder that no command can write.
func NewRemotes(store, workspace string) *Remotes {
	return &Remotes{store: store, workspace: workspace}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

func (r *Remotes) folderOf(workspace string) string { return filepath.Join(r.store, digest(workspace)) }

// Users gives the addresses of the remotes that the user has set.
func (r *Remotes) Users() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.look()
	return r.users
}

// Work marks the start of something that could change the repository's config, and gives what marks its end.
func (r *Remotes) Work() (done func(), err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.working == 0 {
		r.look()
		if err := r.mark(); err != nil {
			return nil, err
		}
	}
	r.working++
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.working == 1 {
			r.look()
			_, _ = r.marker.WriteAt([]byte{idle}, 0) // failing that, later remotes need a grant
		}
		r.working--
	}, nil
}

const idle, atWork = '-', '+'

func (r *Remotes) mark() (err error) {
	if r.marker == nil {
		folder := r.folderOf(r.workspace)
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return err
		}
		// It gets its name only once it is locked, or another agent could take it for a dead one's.
		name := rand.Text()
		marker, err := os.Create(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		if err := errors.Join(unix.Flock(int(marker.Fd()), unix.LOCK_EX), os.Rename(marker.Name(), filepath.Join(folder, markerPrefix+name))); err != nil {
			return errors.Join(err, marker.Close())
		}
		r.marker = marker
	}
	_, err = r.marker.WriteAt([]byte{atWork}, 0)
	return err
}

// look judges the remotes that are new.
func (r *Remotes) look() {
	if r.workspace == "" || r.read.Hold() {
		return
	}
	r.read, r.users = witness.Files{}, nil
	config := r.configFile()
	entries, _ := gitconfig.Parse([]byte(r.read.Read(config))) // git says what is wrong with it
	folder := r.folderOf(r.workspace)
	working, dead := r.markers()
	for _, entry := range entries {
		if entry.Section != "remote" || entry.Name != "url" && entry.Name != "pushurl" {
			continue
		}
		name := digest(hostOf(entry.Value))
		if !files.Exists(filepath.Join(folder, usersPrefix+name)) && !files.Exists(filepath.Join(folder, commandsPrefix+name)) {
			verdict := usersPrefix
			if working || r.changedFromAbove(config) {
				verdict = commandsPrefix
			}
			if os.MkdirAll(folder, 0o700) != nil || os.WriteFile(filepath.Join(folder, verdict+name), nil, 0o600) != nil {
				dead = nil // they are all that speaks against it
			}
		}
		if files.Exists(filepath.Join(folder, usersPrefix+name)) {
			r.users = append(r.users, entry.Value)
		}
	}
	for _, marker := range dead {
		_ = os.Remove(marker) // or the next look does
	}
}

func hostOf(remote string) string {
	if parsed, err := url.Parse(asURL(remote)); err == nil && parsed.Host != "" {
		return parsed.Scheme + "://" + parsed.Host
	}
	return remote
}

// markers reports whether any agent is at work in the workspace, or died so, and gives the markers of the dead.
func (r *Remotes) markers() (working bool, dead []string) {
	for _, path := range markersIn(r.folderOf(r.workspace)) {
		marker, err := os.Open(path)
		if err != nil {
			working = working || !errors.Is(err, fs.ErrNotExist)
			continue
		}
		if unix.Flock(int(marker.Fd()), unix.LOCK_SH|unix.LOCK_NB) == nil {
			dead = append(dead, path)
		}
		state := []byte{idle}
		_, _ = marker.Read(state) // a new one is empty
		working, _ = working || state[0] == atWork, marker.Close()
	}
	return working, dead
}

func markersIn(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // it is made with the first work
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), markerPrefix) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// changedFromAbove reports whether a workspace that holds this one has been worked in since the config changed.
func (r *Remotes) changedFromAbove(config string) bool {
	info, err := os.Stat(config)
	if err != nil {
		return true
	}
	changed := time.Unix(info.Sys().(*syscall.Stat_t).Ctim.Unix())
	for above := r.workspace; above != "/"; {
		above = filepath.Dir(above)
		if slices.ContainsFunc(append(markersIn(r.folderOf(above)), r.folderOf(above)), func(path string) bool {
			info, err := os.Stat(path)
			state, _ := os.ReadFile(path)
			return err == nil && (!info.ModTime().Before(changed) || string(state) == string(atWork))
		}) {
			return true
		}
	}
	return false
}

// configFile finds the config of the repository that the workspace is in.
func (r *Remotes) configFile() string {
	for folder := r.workspace; folder != "/"; folder = filepath.Dir(folder) {
		git := filepath.Join(folder, ".git")
		info, err := os.Stat(git)
		if err == nil && info.IsDir() {
			return filepath.Join(git, "config")
		}
		if pointer, isPointer := strings.CutPrefix(r.read.Read(git), "gitdir: "); isPointer {
			git = from(folder, pointer)
			return filepath.Join(from(git, r.read.Read(filepath.Join(git, "commondir"))), "config")
		}
	}
	return ""
}

func from(folder, path string) string {
	if path = strings.TrimSpace(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}
