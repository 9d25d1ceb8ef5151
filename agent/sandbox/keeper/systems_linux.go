package keeper

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/files"
	"github.com/gangway-wsl/gangway/agent/wire"
)

// NewFUSE makes a FUSE file system, and gives the device on which it must be served, and the Source
// by which a Stored mount shows it.
func (k *Keeper) NewFUSE() (source string, device *os.File, err error) {
	source, given, err := fuseTask.Do(k, wire.None{})
	if err != nil {
		return "", nil, err
	}
	return source, given[0], nil
}

var fuseTask = Define("fuse", func(wire.None, []*os.File) (source string, given []*os.File, err error) {
	// The kernel wants the device opened in the user namespace that mounts it.
	fd, err := unix.Open("/dev/fuse", unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return "", nil, fmt.Errorf("opening /dev/fuse: %w", err)
	}
	err = inStore(&source, func() error {
		options := fmt.Sprintf("fd=%d,rootmode=40000,user_id=%d,group_id=%d", fd, os.Getuid(), os.Getgid())
		return errors.Join(enter(store.namespace), os.Mkdir(source, 0o700), unix.Mount("gangway", source, "fuse.gangway", unix.MS_NOSUID|unix.MS_NODEV, options))
	})
	return source, []*os.File{os.NewFile(uintptr(fd), "fuse")}, err
})

// Layers are the folders of an overlay: it shows Lower, and what is written to it goes to Upper.
type Layers struct{ Lower, Upper, Work string }

// Overlay is a file system made of Layers.
type Overlay struct {
	Source string // for a Stored mount
	handle *os.File
}

// NewOverlay makes an overlay. It never waits for the disk, so Work must be empty.
func (k *Keeper) NewOverlay(layers Layers) (*Overlay, error) {
	source, given, err := overlayTask.Do(k, layers)
	if err != nil {
		return nil, err
	}
	return &Overlay{source, given[0]}, nil
}

// Refresh makes the overlay forget the names that it has looked up, so that it shows what has been
// changed in Lower since.
func (o *Overlay) Refresh() {
	_ = unix.FsconfigReconfigure(int(o.handle.Fd())) // at worst it shows an older cache
}

// Close gives up the agent's hold on the overlay.
func (o *Overlay) Close() { _ = o.handle.Close() }

var overlayTask = Define("overlay", func(layers Layers, _ []*os.File) (source string, given []*os.File, err error) {
	err = inStore(&source, func() error {
		if err := enterDistro(); err != nil {
			return err
		}
		tree, err := makeOverlay(layers)
		if err != nil {
			return err
		}
		defer unix.Close(tree)
		if err := errors.Join(enter(store.namespace), os.Mkdir(source, 0o700)); err != nil {
			return err
		}
		if err := unix.MoveMount(tree, "", unix.AT_FDCWD, source, unix.MOVE_MOUNT_F_EMPTY_PATH); err != nil {
			return err
		}
		handle, err := unix.Fspick(unix.AT_FDCWD, source, unix.FSPICK_CLOEXEC)
		if err == nil {
			given = []*os.File{os.NewFile(uintptr(handle), "overlay")}
		}
		return err
	})
	return source, given, err
})

func makeOverlay(layers Layers) (tree int, err error) {
	system, err := unix.Fsopen("overlay", unix.FSOPEN_CLOEXEC)
	if err != nil {
		return -1, err
	}
	defer unix.Close(system)
	for _, layer := range [][2]string{{"lowerdir", layers.Lower}, {"upperdir", layers.Upper}, {"workdir", layers.Work}} {
		folder, err := files.OpenReal(unix.AT_FDCWD, layer[1])
		if err != nil {
			return -1, err
		}
		defer folder.Close()
		// By descriptor, because the option's syntax has a meaning for commas and colons.
		if err := unix.FsconfigSetString(system, layer[0], files.DescriptorPath(int(folder.Fd()))); err != nil {
			return -1, err
		}
	}
	if err := errors.Join(unix.FsconfigSetFlag(system, "userxattr"), unix.FsconfigSetFlag(system, "volatile"), unix.FsconfigCreate(system)); err != nil {
		return -1, err
	}
	return unix.Fsmount(system, unix.FSMOUNT_CLOEXEC, unix.MOUNT_ATTR_NOSUID|unix.MOUNT_ATTR_NODEV)
}
