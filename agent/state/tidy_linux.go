package state

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	privateFolder = "private"
	spillFolder   = "spill"
	uploadPrefix  = "upload-" // the host's install script uses these two as well
	agentPrefix   = "agent-"

	day           = 24 * time.Hour
	maxSpillFiles = 200
	maxSpillTotal = 2 << 30
)

// Tidy removes what has not been used for a long time.
func (f Folder) Tidy() {
	now := time.Now()
	_ = os.Chtimes(f.program, now, now) // so that another version's agent spares this one
	removeOlder(f.Path, uploadPrefix, time.Hour)
	removeOlder(f.Path, agentPrefix, 30*day)
	removeOlder(filepath.Join(f.Path, spillFolder), "", day)
	removeOlder(filepath.Join(f.Path, privateFolder), "", 30*day)
}

func removeOlder(folder, prefix string, age time.Duration) {
	for _, info := range newestFirst(folder) {
		if strings.HasPrefix(info.Name(), prefix) && time.Since(info.ModTime()) > age {
			removeTree(folder, info.Name())
		}
	}
}

// trimSpills keeps the newest spill files, within a count and a total size.
func trimSpills(folder string) {
	var total int64
	for i, info := range newestFirst(folder) {
		if total += info.Size(); i >= maxSpillFiles || total > maxSpillTotal {
			_ = os.Remove(filepath.Join(folder, info.Name()))
		}
	}
}

func newestFirst(folder string) []fs.FileInfo {
	entries, _ := os.ReadDir(folder)
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return infos
}

// removeTree also removes read-only folders, such as Go's module cache has. Confined commands made
// what is in there, so no link is followed out of it.
func removeTree(folder, name string) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return
	}
	defer root.Close()
	_ = fs.WalkDir(root.FS(), name, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = root.Chmod(path, 0o700)
		}
		return nil
	})
	_ = root.RemoveAll(name)
}
