// Package records remembers the distro of each workspace on a drive, which its path cannot say.
package records

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/gangway-wsl/gangway/impl/hostfile"
	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Folder is the host folder that holds the records. Each has a file
// of its own, so two Gangways that connect at once cannot lose each other's.
type Folder string

// record is also read by the plugin for DSH, when Gangway cannot start.
type record struct {
	Version   int    `json:"version"`
	Workspace string `json:"workspace"`
	Distro    string `json:"distro"`
}

const recordVersion = 1

func (r Folder) file(place paths.Ref) string {
	hash := sha256.Sum256([]byte(string(place.Letter) + strings.ToLower(path.Clean("/"+place.Rest)))) // Windows ignores letter case
	return filepath.Join(string(r), fmt.Sprintf("%x.json", hash[:12]))
}

// Exactly gives the distro that this very folder was connected to, or "". Only that makes a folder a WSL
// workspace: one below it may be a Windows project.
func (r Folder) Exactly(place paths.Ref) (string, error) {
	saved, err := read(r.file(place))
	if errors.Is(err, os.ErrNotExist) {
		return "", nil
	}
	return saved.Distro, err
}

// DistroOf gives the distro of the nearest connected workspace around a folder, or "". It is for a call
// that is bound for some distro anyway.
func (r Folder) DistroOf(place paths.Ref) (string, error) {
	for place.Rest = path.Clean("/" + place.Rest); ; place.Rest = path.Dir(place.Rest) {
		if distro, err := r.Exactly(place); distro != "" || err != nil || place.Rest == "/" {
			return distro, err
		}
	}
}

func read(file string) (saved record, err error) {
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &saved)
	}
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		err = protocol.Errorf(protocol.InvalidConfig, "the workspace's record %s cannot be read: %v. Connect the workspace again, or delete that file", file, err)
	}
	return saved, err
}

// List gives every record, by folder. One that cannot be read comes with its problem, and hides no other.
func (r Folder) List() ([]protocol.Connected, error) {
	entries, err := os.ReadDir(string(r))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, protocol.Errorf(protocol.FSIOError, "the workspaces' records cannot be listed: %v", err)
	}
	var all []protocol.Connected
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		if saved, err := read(filepath.Join(string(r), entry.Name())); err == nil {
			all = append(all, protocol.Connected{Workspace: saved.Workspace, Distro: saved.Distro})
		} else {
			all = append(all, protocol.Connected{Problem: err.Error()})
		}
	}
	slices.SortFunc(all, func(a, b protocol.Connected) int { return strings.Compare(a.Workspace, b.Workspace) })
	return all, nil
}

// Forget removes a folder's record, and reports whether it had one.
func (r Folder) Forget(place paths.Ref) (bool, error) {
	err := os.Remove(r.file(place))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return false, protocol.Errorf(protocol.FSIOError, "the workspace's record cannot be removed: %v", err)
	}
	return err == nil, nil
}

// Remember records that a folder on a drive is a workspace of a distro.
func (r Folder) Remember(host paths.Host, place paths.Ref, distro string) error {
	spelling, err := host.Folder(place)
	if err != nil {
		return err
	}
	text, err := json.Marshal(record{recordVersion, spelling, distro})
	if err == nil {
		err = hostfile.Replace(r.file(place), text)
	}
	if err != nil {
		return protocol.Errorf(protocol.FSIOError, "the distro of %s could not be saved: %v", spelling, err)
	}
	return nil
}
