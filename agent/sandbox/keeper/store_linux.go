package keeper

import (
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// store is a mount namespace that only the keeper enters. It holds the file systems that the keeper
// has made, since the kernel copies a mount only from the namespace that the copier is in.
var store struct {
	namespace *os.File
	count     int
}

const storeFolder = "/tmp"

// enterDistro puts the thread in a fresh copy of the distro's mounts, from which nothing spreads back.
func enterDistro() error {
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return fmt.Errorf("creating a mount namespace failed: %w", err)
	}
	return unix.Mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, "")
}

func enter(namespace *os.File) error { return unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNS) }

// openStore makes the store, if there is none yet.
func openStore() error {
	if store.namespace != nil {
		return nil
	}
	return onOwnThread(func() (err error) {
		if err := enterDistro(); err != nil {
			return err
		}
		if err := unix.Mount("gangway", storeFolder, "tmpfs", 0, "mode=700"); err != nil {
			return err
		}
		store.namespace, err = os.Open("/proc/thread-self/ns/mnt")
		return err
	})
}

// inStore chooses a new name in the store, and has mount put a file system there.
func inStore(source *string, mount func() error) error {
	if err := openStore(); err != nil {
		return err
	}
	store.count++
	*source = storeFolder + "/" + strconv.Itoa(store.count)
	return onOwnThread(mount)
}
