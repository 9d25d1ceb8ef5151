package service

import (
	"context"
	"io"
	"os"
	"syscall"

	"github.com/gangway-wsl/gangway/fakes/wsl/link"
	"github.com/gangway-wsl/gangway/fakes/wsl/share"
)

// DialShare is a share.Dial. As in WSL, it starts a stopped distro, and it is no launch.
func (m *Machine) DialShare(ctx context.Context, distro string) (io.WriteCloser, io.ReadCloser, error) {
	d, err := m.find(distro, "")
	if err != nil {
		return nil, nil, err
	}
	running, _, err := d.join(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer d.leave()
	call, fds, err := running.spawn(ctx, link.OpSpawn, link.Spawn{
		DefaultUsers: d.defaultUsers(running),
		Dir:          "/", Argv: []string{"/init"}, Umask: 0o022,
		Env: []string{link.RoleVariable + "=" + link.RoleShare, share.MountRootVariable + "=" + running.config.MountRoot},
	})
	if err != nil {
		return nil, nil, err
	}
	go func() {
		call.AwaitHangUp()
		call.Close()
	}()
	discardRest(fds[2])
	// Only then does closing a file end a read or a write that waits on it.
	_, _ = syscall.SetNonblock(fds[0], true), syscall.SetNonblock(fds[1], true)
	return os.NewFile(uintptr(fds[0]), "requests"), os.NewFile(uintptr(fds[1]), "replies"), nil
}
