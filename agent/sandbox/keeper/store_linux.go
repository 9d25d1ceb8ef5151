package keeper

import (
	"errors"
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

// copyDistro puts the thread in a fresh copy of the distro's mounts, from which nothing spreads back.
func copyDistro() (namespace *os.File, err error) {
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return nil, fmt.Errorf("creating a mount namespace failed: %w", err)
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, ""); err != nil {
		return nil, err
	}
	return os.Open("/proc/thread-self/ns/mnt")
}

func enter(namespace *os.File) error { return unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNS) }

// openStore makes the store, if there is none yet.
func openStore() error {
	if store.namespace != nil {
		return nil
	}
	return onOwnThread(func() error {
		namespace, err := copyDistro()
		if err != nil {
			return err
		}
		if err := unix.Mount("gangway", storeFolder, "tmpfs", 0, "mode=700"); err != nil {
			return errors.Join(err, namespace.Close())
		}
		store.namespace = namespace
		return nil
	})
}

// withStore is onOwnThread for work that needs the store.
func withStore(work func() error) error {
	if err := openStore(); err != nil {
		return err
	}
	return onOwnThread(work)
}

func nextInStore() string {
	store.count++
	return storeFolder + "/" + strconv.Itoa(store.count)
}

// makeInStore puts the thread in the store, and makes a folder there.
func makeInStore(source string) error {
	if err := enter(store.namespace); err != nil {
		return err
	}
	return os.Mkdir(source, 0o700)
}
