// Package hostfile writes files on the host so that a reader, or a crash, sees all of one or none.
package hostfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Publish fills and syncs a staging file beside target, and then has rename put it in place.
func Publish(target string, content []byte, mode fs.FileMode, rename func(staged, target string) error) error {
	staged, err := os.CreateTemp(filepath.Dir(target), ".gangway-staging-*")
	if err != nil {
		return err
	}
	defer os.Remove(staged.Name())
	_, err = staged.Write(content)
	if err = errors.Join(err, staged.Chmod(mode), staged.Sync(), staged.Close()); err != nil {
		return err
	}
	return rename(staged.Name(), target)
}

// RenameToNew renames a file, unless the new name is taken.
func RenameToNew(from, to string) error {
	if err := os.Link(from, to); err == nil {
		return os.Remove(from)
	}
	// FAT and exFAT have no hard links, so there the name is claimed first.
	claim, err := os.OpenFile(to, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(claim.Close(), os.Rename(from, to)); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}

// ErrReadOnly is why Replace leaves a file alone.
var ErrReadOnly = errors.New("it is read-only")

// Replace publishes content at target, or where that leads if it is a link. A file keeps its mode, and
// a read-only one its content. A new one is private, and has its folders made.
func Replace(target string, content []byte) error { return ReplaceBy(target, content, os.Rename) }

// ReplaceBy is Replace with the last step left to rename, as in Publish.
func ReplaceBy(target string, content []byte, rename func(staged, target string) error) error {
	mode := fs.FileMode(0o600)
	if linked, err := filepath.EvalSymlinks(target); err == nil {
		target = linked
	}
	if info, err := os.Stat(target); err == nil {
		if mode = info.Mode().Perm(); mode&0o200 == 0 {
			return ErrReadOnly
		}
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	return Publish(target, content, mode, rename)
}
