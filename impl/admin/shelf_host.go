package admin

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/impl/hostfile"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// hostShelf holds .wslconfig.
type hostShelf struct{ file, shown string }

func (s hostShelf) path(suffix string) string { return s.shown + suffix }

func (s hostShelf) read(context.Context) ([]byte, error) {
	found, err := os.Stat(s.file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, s.explain(err)
	case !found.Mode().IsRegular():
		return nil, protocol.Errorf(protocol.FSNotRegularFile, "%s is not a file; remove or rename it", s.shown)
	case found.Size() > maxConfigBytes:
		return nil, tooLarge(s)
	}
	content, err := os.ReadFile(s.file)
	return content, s.explain(err)
}

func (s hostShelf) create(_ context.Context, suffix string, content []byte) error {
	return s.explain(hostfile.Publish(s.file+suffix, content, 0o644, hostfile.RenameToNew))
}

func (s hostShelf) remove(_ context.Context, suffix string) error { return os.Remove(s.file + suffix) }

// replace writes through a link, as one into a repository of dotfiles.
func (s hostShelf) replace(ctx context.Context, old, content []byte) error {
	return s.explain(hostfile.ReplaceBy(s.file, content, func(staged, target string) error {
		if now, err := s.read(ctx); err != nil || now == nil || !bytes.Equal(now, old) {
			return changedMeanwhile(s)
		}
		return os.Rename(staged, target)
	}))
}

func (s hostShelf) explain(err error) error {
	code := protocol.FSIOError
	switch {
	case protocol.CodeOf(err) != protocol.Internal:
		return err
	case errors.Is(err, hostfile.ErrReadOnly):
		return failure.Because("readOnly", map[string]any{"path": s.shown},
			protocol.Errorf(protocol.FSPermissionDenied, "%s is read-only, so nothing was saved; clear that attribute first", s.shown))
	case errors.Is(err, fs.ErrExist):
		code = protocol.FSNotObserved
	case errors.Is(err, fs.ErrPermission):
		code = protocol.FSPermissionDenied
	}
	return protocol.Errorf(code, "%s is left as it was: %v", s.shown, err)
}
