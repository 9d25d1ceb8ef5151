package keeper

import (
	"errors"
	"fmt"
	"os"
	"slices"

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
	source = nextInStore()
	err = withStore(func() error {
		options := fmt.Sprintf("fd=%d,rootmode=40000,user_id=%d,group_id=%d", fd, os.Getuid(), os.Getgid())
		return errors.Join(makeInStore(source), unix.Mount("gangway", source, "fuse.gangway", unix.MS_NOSUID|unix.MS_NODEV, options))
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

// NewOverlays gives, for each of the Layers, an overlay or else why there is none. An overlay never waits
// for the disk, so its Work must be empty.
func (k *Keeper) NewOverlays(all []Layers) (made []*Overlay, failures []error) {
	for batch := range slices.Chunk(all, MaxBatch) {
		outcomes, given, err := overlayTask.Do(k, batch)
		for i := range batch {
			switch {
			case err != nil:
				made, failures = append(made, nil), append(failures, err)
			case outcomes[i].Failure != "":
				made, failures = append(made, nil), append(failures, errors.New(outcomes[i].Failure))
			default:
				made, failures, given = append(made, &Overlay{outcomes[i].Source, given[0]}), append(failures, nil), given[1:]
			}
		}
	}
	return made, failures
}

// Refresh makes the overlay forget the names that it has looked up, so that it shows what has been
// changed in Lower since.
func (o *Overlay) Refresh() {
	_ = unix.FsconfigReconfigure(int(o.handle.Fd())) // at worst it shows an older cache
}

// Close gives up the agent's hold on the overlay.
func (o *Overlay) Close() { _ = o.handle.Close() }

type overlayOutcome struct{ Source, Failure string }

var overlayTask = Define("overlay", func(all []Layers, _ []*os.File) (outcomes []overlayOutcome, given []*os.File, err error) {
	err = withStore(func() error {
		distro, err := copyDistro()
		if err != nil {
			return err
		}
		defer distro.Close()
		for _, layers := range all {
			outcome := overlayOutcome{Source: nextInStore()}
			if handle, err := storeOverlay(distro, layers, outcome.Source); err != nil {
				outcome.Failure = err.Error()
			} else {
				given = append(given, handle)
			}
			outcomes = append(outcomes, outcome)
		}
		return nil
	})
	return outcomes, given, err
})

func storeOverlay(distro *os.File, layers Layers, source string) (handle *os.File, err error) {
	if err := enter(distro); err != nil {
		return nil, err
	}
	tree, err := makeOverlay(layers)
	if err != nil {
		return nil, err
	}
	defer unix.Close(tree)
	if err := makeInStore(source); err != nil {
		return nil, err
	}
	if err := unix.MoveMount(tree, "", unix.AT_FDCWD, source, unix.MOVE_MOUNT_F_EMPTY_PATH); err != nil {
		return nil, err
	}
	fd, err := unix.Fspick(unix.AT_FDCWD, source, unix.FSPICK_CLOEXEC)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), "overlay"), nil
}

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
