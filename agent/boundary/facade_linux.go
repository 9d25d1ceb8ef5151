package boundary

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/agent/covers"
	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
	"github.com/gangway-wsl/gangway/agent/witness"
)

// facade stands for the folders of a drive that lead to credentials.
//
// Windows takes .AWS and AWS~1 for .aws, and a mount covers only one spelling. So those folders are
// replaced by Linux ones that have each name once, with the drive's harmless entries mounted on them.
// What appears on the drive later is not there until it has been judged.
type facade struct {
	root    string // where the drive is mounted
	profile string
	folder  *keeper.Folder
	// frame is what the sandbox has of its own on the drive, such as the workspace.
	frame []string
	// fixed is the entries that were mounted once and for all, since the frame lies on them.
	fixed []string

	folders map[string]bool
	listed  witness.Files
	hidden  []string // as of that listing
	entries []covers.Cover
}

// prepareDrives fills a facade for each drive that has the Windows profile.
func (v *view) prepareDrives() error {
	found, zones := v.credentials.current(true), v.box.Layout.Zones()
	for profile, root := range found.drives {
		if v.box.Layout.Replaces(root) || v.writable(root) || slices.ContainsFunc(v.facades, func(other *facade) bool { return other.root == root }) {
			continue
		}
		folder, err := v.box.Keeper.NewFolder()
		if err != nil {
			return err
		}
		f := &facade{root: root, profile: profile, folder: folder}
		v.facades = append(v.facades, f)
		for _, zone := range zones {
			if within(root, zone.Path) && !slices.ContainsFunc(f.frame, func(outer string) bool { return within(outer, zone.Path) }) {
				f.frame = append(f.frame, zone.Path)
			}
		}
		if _, err := f.follow(v.hiddenIn(found)); err != nil {
			return err
		}
	}
	return nil
}

// put mounts a facade that has been filled.
func (f *facade) put(box *sandbox.Box) error {
	mounts := []keeper.Mount{{Kind: keeper.Stored, Path: f.root, Source: f.folder.Source}}
	for _, entry := range f.entries {
		if slices.ContainsFunc(f.frame, func(path string) bool { return within(entry.Path, path) }) {
			mounts, f.fixed = append(mounts, entry.Mount), append(f.fixed, entry.Path)
		}
	}
	for _, path := range f.frame {
		if !slices.ContainsFunc(f.fixed, func(entry string) bool { return within(entry, path) }) { // it is spelt otherwise than the drive lists it
			if err := os.MkdirAll(f.own(path), 0o700); err != nil {
				return err
			}
		}
		mounts = append(mounts, keeper.Mount{Kind: keeper.Carry, Path: path})
	}
	if len(f.frame) > 0 {
		f.listed = nil // what is fixed now is no longer among the entries
	}
	mounted, err := box.Mount(mounts...)
	for _, each := range mounted {
		each.Forget()
	}
	return err
}

// own gives the agent's way to what the facade has at a path of the drive.
func (f *facade) own(path string) string { return f.folder.Path + strings.TrimPrefix(path, f.root) }

func (f *facade) isStale() bool { return !f.listed.Hold() }

// standsFor reports whether a real path is one of the replaced folders.
func (f *facade) standsFor(path string) bool { return f.folders[strings.ToLower(path)] }

// inFacade reports whether a real path is an entry of a facade that is shown anew with each change.
func (v *view) inFacade(path string) bool {
	return slices.ContainsFunc(v.facades, func(each *facade) bool {
		return each.standsFor(filepath.Dir(path)) && !slices.Contains(each.fixed, path)
	})
}

// follow fills the facade as the drive is now, and gives the mounts that show its harmless entries.
// That takes a trip to Windows for each entry, so it is done only after a change.
func (f *facade) follow(hidden []secret) (_ []covers.Cover, err error) {
	paths := make([]string, len(hidden))
	for i, each := range hidden {
		paths[i] = each.Path
	}
	if slices.Equal(paths, f.hidden) && !f.isStale() {
		return f.entries, nil
	}
	f.folders, f.listed, f.hidden = map[string]bool{}, witness.Files{}, paths
	lead := func(folder string) {
		for ; within(f.root, folder); folder = filepath.Dir(folder) {
			f.folders[strings.ToLower(folder)] = !slices.ContainsFunc(slices.Concat(f.frame, f.fixed), func(path string) bool { return within(path, folder) })
		}
	}
	lead(f.profile)
	for _, each := range hidden {
		lead(filepath.Dir(each.Path))
	}
	if f.entries, err = f.fill(f.root, hidden); err != nil {
		f.listed = nil
	}
	return f.entries, err
}

func (f *facade) fill(folder string, hidden []secret) (mounts []covers.Cover, err error) {
	f.listed.Note(folder)
	entries, _ := os.ReadDir(folder) // a folder that Windows keeps from the user is empty here too
	names := map[string]bool{}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		names[entry.Name()] = true
		if err := f.place(path, entry); err != nil {
			return nil, err
		}
		switch {
		case entry.Type()&os.ModeSymlink != 0 || slices.Contains(f.fixed, path) || slices.ContainsFunc(hidden, func(each secret) bool { return holds(each.Path, path) }):
		case f.standsFor(path):
			below, err := f.fill(path, hidden)
			if mounts = append(mounts, below...); err != nil {
				return nil, err
			}
		default:
			if over := covers.Identify(path); over != "" { // Windows locks such files as pagefile.sys
				mounts = append(mounts, covers.Cover{Mount: keeper.Mount{Kind: keeper.Show, Path: path, Source: path}, Over: over})
			}
		}
	}
	present, err := os.ReadDir(f.own(folder))
	for _, entry := range present {
		path := filepath.Join(folder, entry.Name())
		if !names[entry.Name()] && !slices.ContainsFunc(f.frame, func(kept string) bool { return within(path, kept) }) {
			err = errors.Join(err, os.RemoveAll(f.own(path)))
		}
	}
	return mounts, err
}

// place gives the facade an empty entry of the same kind, or the same link.
func (f *facade) place(path string, entry os.DirEntry) error {
	own := f.own(path)
	if info, err := os.Lstat(own); err == nil && info.Mode().Type() == entry.Type() {
		return nil
	}
	if err := os.RemoveAll(own); err != nil {
		return err
	}
	if entry.IsDir() {
		return os.Mkdir(own, 0o700)
	}
	if target, err := os.Readlink(path); err == nil {
		return os.Symlink(target, own)
	}
	return os.WriteFile(own, nil, 0o600)
}

// respell gives a path on the drive as the facade has it, for callers who know that Windows ignores case.
func (f *facade) respell(path string) string {
	if !within(f.root, path) || path == f.root {
		return path
	}
	folder, name := f.respell(filepath.Dir(path)), filepath.Base(path)
	if f.standsFor(folder) {
		entries, _ := os.ReadDir(folder) // the call says what is wrong with it
		if at := slices.IndexFunc(entries, func(entry os.DirEntry) bool { return strings.EqualFold(entry.Name(), name) }); at >= 0 {
			name = entries[at].Name()
		}
	}
	return filepath.Join(folder, name)
}
