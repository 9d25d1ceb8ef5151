package files

import (
	"bytes"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// inherit gives a staged file the owner, mode and extended attributes of the file that it replaces.
func (w *Writer) inherit(staged *staging, old *unix.Stat_t) error {
	var fresh unix.Stat_t
	if err := unix.Fstat(staged.fd, &fresh); err != nil {
		return err
	}
	if fresh.Uid != old.Uid || fresh.Gid != old.Gid {
		if unix.Fchown(staged.fd, int(old.Uid), int(old.Gid)) != nil {
			if err := w.checkOwnerLoss(staged.at.path, old, &fresh); err != nil {
				return err
			}
		}
	}
	copyExtendedAttributes(DescriptorPath(staged.at.folder)+"/"+staged.at.name, staged.fd)
	// Set-id bits go, as they do when anyone but root writes a file.
	return setMode(staged.fd, old.Mode&0o777)
}

// checkOwnerLoss refuses a mutation that would hand a file to another owner, or to another group
// where that would change who can use it.
func (w *Writer) checkOwnerLoss(path string, old, fresh *unix.Stat_t) error {
	groupMatters := old.Mode>>3&0o7 != old.Mode&0o7
	switch {
	case fresh.Uid != old.Uid:
		return protocol.Errorf(protocol.FSPermissionDenied,
			"%s belongs to another user, and replacing it would change its owner; change it as that user, or take it over with chown", path)
	case !groupMatters:
		return nil
	case w.Fence != nil:
		return protocol.Errorf(protocol.FSSandboxDenied,
			"%s has a group that cannot be given to its replacement inside the sandbox; change it with full access, or in place with a command", path)
	default:
		return protocol.Errorf(protocol.FSPermissionDenied,
			"%s has a group that you are not in, and replacing it would change who can use it; change its group, or write it in place with a command", path)
	}
}

// setMode goes on where a drive keeps no modes.
func setMode(fd int, mode uint32) error {
	if err := unix.Fchmod(fd, mode); !isRefused(err) {
		return err
	}
	return nil
}

// copyExtendedAttributes carries over ACLs and the user's own attributes, as far as it is allowed to.
func copyExtendedAttributes(from string, to int) {
	size, err := unix.Llistxattr(from, nil)
	if err != nil || size == 0 {
		return
	}
	const largest = 64 << 10 // the kernel's limit, for the list and for each value
	names, value := make([]byte, largest), make([]byte, largest)
	if size, err = unix.Llistxattr(from, names); err != nil {
		return
	}
	for name := range bytes.SplitSeq(names[:size], []byte{0}) {
		if !bytes.HasPrefix(name, []byte("user.")) && string(name) != "system.posix_acl_access" {
			continue
		}
		if n, err := unix.Lgetxattr(from, string(name), value); err == nil {
			_ = unix.Fsetxattr(to, string(name), value[:n], 0)
		}
	}
}
