package keeper

import (
	"os"

	"github.com/gangway-wsl/gangway/agent/files"
	"github.com/gangway-wsl/gangway/agent/wire"
)

// Folder is a folder in the keeper's memory, which the agent fills and sandboxes are shown parts of. It
// leaves nothing behind.
type Folder struct {
	// Source is its path in a Mount of the kind Stored.
	Source string
	// Path is its path for the agent's own process.
	Path string

	handle *os.File
}

var folderTask = Define("folder", func(wire.None, []*os.File) (source string, given []*os.File, err error) {
	source = nextInStore()
	err = withStore(func() error {
		if err := makeInStore(source); err != nil {
			return err
		}
		folder, err := os.Open(source)
		if err == nil {
			given = []*os.File{folder}
		}
		return err
	})
	return source, given, err
})

// NewFolder makes an empty Folder.
func (k *Keeper) NewFolder() (*Folder, error) {
	source, given, err := folderTask.Do(k, wire.None{})
	if err != nil {
		return nil, err
	}
	return &Folder{Source: source, Path: files.DescriptorPath(int(given[0].Fd())), handle: given[0]}, nil
}

// Close empties the folder. What is mounted from it stays, and is empty too.
func (f *Folder) Close() {
	entries, _ := os.ReadDir(f.Path)
	for _, entry := range entries {
		_ = os.RemoveAll(f.Path + "/" + entry.Name()) // the rest goes with the keeper
	}
	_ = f.handle.Close()
}
